//! A plot of levels solved against time, from a run's rows and others' published counts.

use std::fmt::{self, Write};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::answer::Status;
use super::rows::{Row, read_table};
use crate::bench::contestant::{OURS, seconds};

/// The plot's area within the picture, in pixels. The curves' names stand to the right of it.
const LEFT: f64 = 64.0;
const RIGHT: f64 = 540.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 368.0;
const LINE_HEIGHT: f64 = 17.0;

/// Below this many seconds, a row times little but the start of a process.
const FIRST_TIME: f64 = 0.1;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];

#[derive(clap::Args)]
pub struct Plot {
    /// The --rows of a finished `bench solve` for any solution
    rows: PathBuf,

    /// The seconds that the run had for each level
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    time_limit: Duration,

    /// Others' counts on the same levels, in the columns program, levels, seconds and solved
    #[arg(long, value_name = "FILE")]
    published: Option<PathBuf>,

    /// What the plot calls our program
    #[arg(long, default_value = "sokoban-solver, 1 core")]
    name: String,

    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
}

/// So many of a suite's `levels` were `solved` within `seconds` each.
#[derive(Deserialize)]
struct Count {
    program: String,
    levels: usize,
    seconds: f64,
    solved: usize,
}

struct Curve {
    name: String,
    /// Seconds and the levels solved within them, in rising order.
    points: Vec<(f64, usize)>,
    is_published: bool,
}

impl Plot {
    pub fn run(self) -> Result<()> {
        let rows: Vec<Row> = read_table(&self.rows)?;
        let published = self.published.as_deref().map(read_table).transpose()?.unwrap_or_default();
        let (chart, counts) = self.chart(rows, &published)?;
        fs::write(&self.output, chart.to_string())
            .with_context(|| format!("cannot write {:?}", self.output))?;
        print!("{counts}");
        Ok(())
    }

    /// The chart, and a line for each program of the run with its counts at the powers of ten.
    fn chart(&self, mut rows: Vec<Row>, published: &[Count]) -> Result<(Chart, String)> {
        let limit = self.time_limit.as_secs_f64();
        ensure!(limit > FIRST_TIME, "the plot starts at {FIRST_TIME} s, so the limit is too low");
        let levels = rows.iter().filter(|row| row.program == OURS).count();
        ensure!(levels > 0, "{:?} has no rows", self.rows);
        rows.sort_by_key(|row| (row.program != OURS, row.program.clone()));

        let (mut curves, mut counts) = (Vec::new(), String::new());
        for rows in rows.chunk_by(|a, b| a.program == b.program) {
            let name = if rows[0].program == OURS { &self.name } else { &rows[0].program };
            ensure!(rows.len() == levels, "{name} has run {} of {levels} levels", rows.len());
            let solved =
                rows.iter().filter(|row| matches!(row.status, Status::Solved | Status::Optimal));
            let within = |time| (time, solved.clone().filter(|row| row.seconds <= time).count());
            let listed = times(limit, 1).map(within).map(|(time, n)| format!("{n} in {time} s"));
            writeln!(counts, "{name}: {}", listed.collect::<Vec<_>>().join(", "))?;
            let points = times(limit, 40).map(within).collect();
            curves.push(Curve { name: name.clone(), points, is_published: false });
        }
        if let Some(other) = published.iter().find(|count| count.levels != levels) {
            bail!("the run has {levels} levels, and {} has {}", other.program, other.levels);
        }
        curves.extend(published.chunk_by(|a, b| a.program == b.program).map(|counts| Curve {
            name: counts[0].program.clone(),
            points: counts.iter().map(|count| (count.seconds, count.solved)).collect(),
            is_published: true,
        }));
        Ok((Chart::new(levels, curves), counts))
    }
}

/// From `FIRST_TIME` to `last`, with so many steps to a power of ten.
fn times(last: f64, steps: u32) -> impl Iterator<Item = f64> {
    let all = (0..).map(move |step| FIRST_TIME * 10f64.powf(f64::from(step) / f64::from(steps)));
    all.take_while(move |&time| time < last).chain([last])
}

/// It displays as SVG.
struct Chart {
    levels: usize,
    curves: Vec<Curve>,
    last_time: f64,
    /// The count at the foot of the axis, and that between two grid lines.
    least: usize,
    step: usize,
}

impl Chart {
    fn new(levels: usize, curves: Vec<Curve>) -> Self {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let last_time = points().map(|point| point.0).fold(FIRST_TIME, f64::max);
        let least = points().map(|point| point.1).fold(levels - 1, usize::min);
        let mut round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let step = round.find(|step| step * 8 >= levels - least).expect("the steps have no end");
        Self { levels, last_time, least: least / step * step, step, curves }
    }

    fn x(&self, time: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * (time / FIRST_TIME).ln() / (self.last_time / FIRST_TIME).ln()
    }

    fn y(&self, count: usize) -> f64 {
        BOTTOM - (BOTTOM - TOP) * (count - self.least) as f64 / (self.levels - self.least) as f64
    }

    fn write_axes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let apart = |&count: &usize| self.y(count) > TOP + LINE_HEIGHT;
        let counts = (self.least..self.levels).step_by(self.step).filter(apart);
        for count in counts.chain([self.levels]) {
            let y = self.y(count);
            writeln!(f, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##)?;
            write_text(f, (LEFT - 8.0, y + 4.0), r#"text-anchor="end""#, &count.to_string())?;
        }
        for time in times(self.last_time, 1) {
            let x = self.x(time);
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#ddd"/>"##)?;
            write_text(f, (x, BOTTOM + 20.0), r#"text-anchor="middle""#, &format!("{time} s"))?;
        }
        let title = format!("Levels solved, of {}", self.levels);
        write_text(f, (LEFT, TOP - 18.0), r#"font-size="15" font-weight="bold""#, &title)?;
        let middle = (LEFT.midpoint(RIGHT), BOTTOM + 42.0);
        write_text(f, middle, r#"text-anchor="middle""#, "Time for each level")
    }
}

impl Curve {
    /// A published curve is known only at its dots, so the line between them is dashed.
    fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        points: &[(f64, f64)],
        colour: &str,
    ) -> fmt::Result {
        let path: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let style = if self.is_published { r#"1.5" stroke-dasharray="4 3"# } else { "3" };
        write!(f, r#"<polyline points="{}" fill="none" "#, path.join(" "))?;
        writeln!(f, r#"stroke="{colour}" stroke-width="{style}"/>"#)?;
        for (x, y) in points.iter().filter(|_| self.is_published) {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{colour}"/>"#)?;
        }
        Ok(())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="424" "#)?;
        write!(f, r#"viewBox="0 0 800 424" "#)?;
        writeln!(f, r##"font-family="sans-serif" font-size="13" fill="#222">"##)?;
        writeln!(f, r#"<rect width="800" height="424" fill="white"/>"#)?;
        self.write_axes(f)?;
        let mut y = TOP + LINE_HEIGHT;
        for (curve, colour) in self.curves.iter().zip(COLOURS.into_iter().cycle()) {
            let points = curve.points.iter().map(|&(time, count)| (self.x(time), self.y(count)));
            curve.write(f, &points.collect::<Vec<_>>(), colour)?;

            curve.write(f, &[(RIGHT + 20.0, y), (RIGHT + 50.0, y)], colour)?;
            write_text(f, (RIGHT + 60.0, y + 4.0), "", &curve.name)?;
            let source = if curve.is_published { "published" } else { "measured" };
            write_text(f, (RIGHT + 60.0, y + 4.0 + LINE_HEIGHT), r##"fill="#666""##, source)?;
            y += 2.6 * LINE_HEIGHT;
        }
        writeln!(f, "</svg>")
    }
}

fn write_text(f: &mut impl Write, (x, y): (f64, f64), attributes: &str, text: &str) -> fmt::Result {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{text}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(published_levels: usize) -> Result<(Chart, String)> {
        let row = |(status, seconds)| Row {
            set: "a.xsb".into(),
            level: 1,
            orientation: 0,
            program: OURS.into(),
            status,
            seconds,
            cpu_seconds: seconds,
            peak_bytes: 0,
            pushes: None,
            moves: None,
            lower_bound: None,
        };
        let solved = [0.05, 1.0, 3.0, 10.5].map(|seconds| (Status::Solved, seconds));
        let rows = solved.into_iter().chain([(Status::Wrong, 0.5), (Status::GaveUp, 0.5)]).map(row);
        let program = "A & B".to_owned();
        let published = Count { program, levels: published_levels, seconds: 1000.0, solved: 6 };
        let plot = Plot {
            rows: PathBuf::new(),
            time_limit: Duration::from_secs(10),
            published: None,
            name: "solver".into(),
            output: PathBuf::new(),
        };
        plot.chart(rows.collect(), &[published])
    }

    #[test]
    fn only_levels_solved_in_time_count() {
        let (chart, counts) = chart(6).unwrap();
        assert_eq!(counts, "solver: 1 in 0.1 s, 2 in 1 s, 3 in 10 s\n");
        let svg = chart.to_string();
        // Ours starts at the origin and ends halfway across. The published dot is in the far corner.
        for part in [r#"points="64.0,368.0 "#, r#" 302.0,240.0""#, r#"cx="540.0" cy="48.0""#] {
            assert!(svg.contains(part), "{part} is not in {svg}");
        }
        assert!(svg.contains(">A &amp; B<"));
    }

    #[test]
    fn an_unfinished_run_is_refused() {
        assert_eq!(chart(7).err().unwrap().to_string(), "the run has 6 levels, and A & B has 7");
    }
}
