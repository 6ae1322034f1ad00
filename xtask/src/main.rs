//! `cargo xtask`: the commands for working on this workspace.

use std::process::ExitCode;

use clap::Parser;
use xtask::bench::Bench;
use xtask::bundle::Bundle;
use xtask::dist::Dist;
use xtask::tuning::{Compare, Tune};
use xtask::types::Types;
use xtask::verify::Verify;
use xtask::web::Web;

/// The workspace's tests, benchmarks and judge bundles.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Verify(Verify),
    #[command(subcommand)]
    Bench(Box<Bench>),
    Compare(Compare),
    Tune(Tune),
    Bundle(Bundle),
    Web(Web),
    Types(Types),
    Dist(Dist),
}

fn main() -> ExitCode {
    let done = match Task::parse() {
        Task::Verify(verify) => verify.run(),
        Task::Bench(bench) => bench.run(),
        Task::Compare(compare) => compare.run(),
        Task::Tune(tune) => tune.run(),
        Task::Bundle(bundle) => bundle.run(),
        Task::Web(web) => web.run(),
        Task::Types(types) => types.run(),
        Task::Dist(dist) => dist.run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
