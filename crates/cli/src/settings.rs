//! The writers' settings as flags.

use crate::widths::GUESS;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches};
use retile_formats::export::{self, AppliesTo, Kind, ON, Setting, Settings};
use std::marker::PhantomData;

pub const GROUP: &str = "settings";

/// Which settings a command takes.
pub trait Offer {
    fn settings() -> Vec<&'static Setting>;

    fn help(setting: &Setting) -> String {
        setting.help.to_owned()
    }
}

pub struct OfSheet;
pub struct OfMap;
pub struct OfAll;

fn of_png(applies_to: AppliesTo) -> Vec<&'static Setting> {
    let all = export::writer(export::PNG).into_iter().flat_map(|writer| writer.settings);
    all.copied().filter(|setting| [AppliesTo::All, applies_to].contains(&setting.applies_to)).collect()
}

impl Offer for OfSheet {
    fn settings() -> Vec<&'static Setting> {
        of_png(AppliesTo::Sheets)
    }
}

impl Offer for OfMap {
    fn settings() -> Vec<&'static Setting> {
        of_png(AppliesTo::Maps)
    }
}

impl Offer for OfAll {
    fn settings() -> Vec<&'static Setting> {
        export::all_settings()
    }

    fn help(setting: &Setting) -> String {
        let formats = export::writers().into_iter().filter(|(_, writer)| writer.takes(setting));
        format!("{} [for: {}]", setting.help, formats.map(|(id, _)| id).collect::<Vec<_>>().join(", "))
    }
}

pub struct Flags<Offered> {
    /// The values of the flags that were given.
    pub values: Settings,
    offered: PhantomData<Offered>,
}

fn flag(setting: &'static Setting, help: String) -> Arg {
    let default = match setting.default {
        "" => String::new(),
        value => format!(" [default: {value}]"),
    };
    let flag = Arg::new(setting.id).long(setting.id).help(help + &default).help_heading("What is written");
    if setting.id == export::picture_settings::COLUMNS.id {
        let check = |text: &str| match text {
            GUESS => Ok(text.to_owned()),
            _ => setting.check(text).map(|()| text.to_owned()),
        };
        let help = format!("{}; `{GUESS}` for the width at which the tiles join up", setting.help);
        return flag.value_name("N|guess").help(help).value_parser(check);
    }
    let value = match setting.kind {
        Kind::Flag => return flag.action(ArgAction::Set).num_args(0).default_missing_value(ON),
        Kind::Number { unit, .. } => unit,
        Kind::Factor => "FACTOR",
        Kind::Colour => "RRGGBB",
        Kind::Area => "X,Y,WIDTH,HEIGHT",
        Kind::Text => "TEXT",
        Kind::Choice(_) => "CHOICE",
    };
    flag.value_name(value).value_parser(|text: &str| setting.check(text).map(|()| text.to_owned()))
}

impl<Offered: Offer> Args for Flags<Offered> {
    fn augment_args(command: Command) -> Command {
        let settings = Offered::settings();
        let group = ArgGroup::new(GROUP).multiple(true).args(settings.iter().map(|setting| setting.id));
        command.args(settings.iter().map(|setting| flag(setting, Offered::help(setting)))).group(group)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Offered: Offer> FromArgMatches for Flags<Offered> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut values = Settings::default();
        for setting in Offered::settings() {
            matches.get_one::<String>(setting.id).into_iter().for_each(|text| values.put(setting, text));
        }
        Ok(Self { values, offered: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
