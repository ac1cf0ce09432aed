//! The `retile` command.

mod adjust;
mod arguments;
mod as_map;
mod choose;
mod commands;
mod destination;
mod info;
mod inputs;
mod into;
mod leftovers;
mod named_files;
mod ownership;
mod play;
mod report;
mod search;
mod settings;
#[cfg(unix)]
mod signals;
mod state;
mod streaming;
mod watch;
mod widths;

use arguments::Command;
use clap::Parser;
use report::Failure;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Info(arguments) => info::run(&arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Sheet(arguments) => commands::sheet(&arguments).map(drop),
        Command::Render(arguments) => commands::render(&arguments).map(drop),
        Command::Convert(arguments) if arguments.watch => watch::run(arguments),
        Command::Convert(arguments) => commands::convert(&arguments).map(drop),
        Command::Play(arguments) => play::run(&arguments),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
