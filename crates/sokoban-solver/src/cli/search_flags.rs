//! The flags that `solve`, `improve` and `serve` share.

use anyhow::{Result, anyhow};
use grid_core::cli::Limits;
use sokoban_solver::Objective;
use sokoban_solver::session::Settings;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| {
    let default = Settings::default().time_limit.as_secs();
    arg.help(format!("Stop each level's search after this long, as in 90, 1.5s or 10m [default: {default}s]"))
}))]
pub struct SearchFlags {
    /// What to have fewest of
    #[arg(long, value_name = "OBJECTIVE", value_enum, default_value_t = Settings::default().optimize)]
    optimize: Objective,
    /// Keep the best solution by a second objective too, as in --optimize moves --also pushes
    #[arg(long, value_name = "OBJECTIVE")]
    also: Option<Objective>,
    /// Spend a little time on the metrics that the objective leaves open [default]
    #[arg(long, overrides_with = "no_tidy")]
    tidy: bool,
    /// Spend none on them
    #[arg(long)]
    no_tidy: bool,
    #[command(flatten)]
    pub limits: Limits,
    /// Stop each level's search after this much work; on one thread it repeats exactly
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Settles the searches' random choices; a hard level may yield to another seed
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// Say what each strategy did: its work, memory, solutions and bounds, and which one won
    #[arg(long)]
    stats: bool,
    #[arg(long, value_name = "LIST", hide = true)]
    strategies: Option<String>,
    #[arg(long, value_name = "NAME=VALUE", hide = true)]
    set: Vec<String>,
}

impl SearchFlags {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default();
        (settings.optimize, settings.also, settings.seed) = (self.optimize, self.also, self.seed);
        (settings.node_limit, settings.stats) = (self.node_limit, self.stats);
        settings.tidy = self.tidy || settings.tidy && !self.no_tidy;
        settings.time_limit = self.limits.time().unwrap_or(settings.time_limit);
        settings.check().map_err(|error| anyhow!("--also: {error}"))?;
        let tuning = &mut settings.tuning;
        let chosen = self.strategies.iter().try_for_each(|list| tuning.choose_strategies(list));
        chosen
            .and_then(|()| self.set.iter().try_for_each(|it| tuning.set(it)))
            .map_err(anyhow::Error::msg)?;
        Ok(settings)
    }
}
