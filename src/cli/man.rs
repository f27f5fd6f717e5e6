//! `fray man`: one page, with every subcommand on it.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::Arguments;

const NOTES: [(&str, &str); 2] = [
    (
        "KEYS",
        "On the screen, ? lists every key and command. In line mode, help lists the commands. fray keys prints the keys as a keys.ron, which you can edit.",
    ),
    (
        "ENVIRONMENT",
        "FRAY_SAVES names the folder of campaigns, and FRAY_KEYS the file of your own keys. NO_COLOR turns colour off.",
    ),
];

pub fn write(to: &mut dyn Write) -> io::Result<()> {
    let program = Arguments::command();
    let mut rest = Roff::new();
    let page = Man::new(program.clone());
    page.render_title(to)?;
    page.render_name_section(to)?;
    page.render_synopsis_section(to)?;
    page.render_description_section(to)?;
    page.render_options_section(to)?;
    rest.control("SH", ["COMMANDS"]);
    describe(&mut rest, "fray", &program);
    for (heading, text) in NOTES {
        rest.control("SH", [heading]).text([roman(text)]);
    }
    rest.to_writer(to)
}

fn describe(page: &mut Roff, path: &str, parent: &Command) {
    for command in parent.get_subcommands() {
        let path = format!("{path} {}", command.get_name());
        if command.has_subcommands() {
            describe(page, &path, command);
            continue;
        }
        let help = command
            .clone()
            .bin_name(&path)
            .disable_help_flag(true)
            .render_help()
            .to_string();
        page.control("SS", [&*path])
            .control("nf", [])
            .text([roman(help.trim_end())])
            .control("fi", []);
    }
}
