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
mod widths;

use arguments::Command;
use clap::Parser;
use report::Failure;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Info(arguments) => info::run(&arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Sheet(arguments) => commands::sheet(&arguments),
        Command::Render(arguments) => commands::render(&arguments),
        Command::Convert(arguments) => commands::convert(&arguments),
        Command::Play(arguments) => play::run(&arguments),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
