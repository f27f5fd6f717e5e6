//! Makes `docs/reference.md` from the tables that the program itself reads.

use std::fs;
use std::path::Path;

use fray::command::{commands, settings};
use fray::model::Options;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::tui::Keymap;
use fray::view::{Describe, help};

const OPENING: &str = "\
# Reference

<!-- Generated. To rewrite it: UPDATE_DOCS=1 cargo test reference -->

Every key, command, field and option. In the program, `?` shows the same.
";

const ABOUT_KEYS: &str = "
## Keys

A key that names a command types it on the command line. With no WHO, it acts on the marked creatures, else the one at
the cursor. You can [change any key](screen.md#your-own-keys).
";

type Rows = Vec<Vec<String>>;

const FIELDS: &str = "For `pc`, `add` and `set`. On a list of weapons, scars, resistances or the \
    like, `+NAME` adds one and `-NAME` removes one.";

fn code(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("`{text}`")
    }
}

fn keys() -> String {
    let keymap = Keymap::default();
    let each_in_code = |keys: String| keys.split(' ').map(code).collect::<Vec<_>>().join(" ");
    let mut page = String::from(ABOUT_KEYS);
    for section in keymap.sections() {
        let listed = keymap.listed(section.scope).into_iter();
        let rows: Rows = listed
            .map(|(keys, does)| vec![each_in_code(keys), does.into()])
            .collect();
        page += &format!(
            "\n### {}\n{}",
            section.about,
            table(&["Key", "Does"], &rows)
        );
    }
    page
}

fn command_rows<G: Describe>() -> Rows {
    commands::<G>()
        .iter()
        .map(|command| vec![code(&command.form()), command.help.into()])
        .collect()
}

fn fields<G: Describe>() -> Rows {
    let each_in_code = |names: String| names.split(", ").map(code).collect::<Vec<_>>().join(", ");
    help::field_list::<G>()
        .into_iter()
        .map(|(names, help)| vec![each_in_code(names), help.into()])
        .collect()
}

fn qualifiers<G: Describe>() -> Rows {
    G::QUALIFIERS
        .iter()
        .map(|&(form, help)| vec![code(form), help.into()])
        .collect()
}

fn options<G: Describe>() -> Rows {
    let defaults = Options::<G>::default();
    settings::<G>()
        .iter()
        .map(|each| {
            vec![
                code(&each.name),
                code(&(each.get)(&defaults)),
                each.help.into(),
            ]
        })
        .collect()
}

fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let line = |cells: &Vec<String>| {
        format!(
            "| {} |\n",
            cells
                .iter()
                .map(|cell| cell.replace('|', "\\|"))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let lines: String = rows.iter().map(line).collect();
    format!(
        "\n| {} |\n|{}\n{lines}",
        headings.join(" | "),
        "---|".repeat(headings.len())
    )
}

/// What both games share, then what each has alone.
fn section(title: &str, about: &str, headings: &[&str], dnd5e: Rows, mut l5r: Rows) -> String {
    let (both, dnd5e): (Rows, Rows) = dnd5e.into_iter().partition(|row| l5r.contains(row));
    l5r.retain(|row| !both.contains(row));
    let parts = [("both games", both), ("5e", dnd5e), ("L5R", l5r)]
        .into_iter()
        .filter(|(_, rows)| !rows.is_empty());
    let parts: String = parts
        .map(|(game, rows)| format!("\n### {title} in {game}\n{}", table(headings, &rows)))
        .collect();
    format!("\n## {title}\n\n{about}\n{parts}")
}

fn reference() -> String {
    let replies = help::REPLIES.map(|(reply, does)| vec![code(reply), does.into()]);
    let about_qualifiers =
        "For `condition`, after the name. They work on standard conditions and on your own.";
    let about_commands = help::WHO.replace('*', "\\*").replace("  ", " · ");
    [
        OPENING.into(),
        keys(),
        section("Commands", &about_commands, &["Command", "Does"], command_rows::<Dnd5e>(), command_rows::<L5r>()),
        section("Qualifiers", about_qualifiers, &["Qualifier", "Means"], qualifiers::<Dnd5e>(), qualifiers::<L5r>()),
        "\n## Questions\n\nBesides [its own answers](scripting.md#questions), every question takes these.\n".into(),
        table(&["Reply", "Does"], &replies),
        section("Fields", FIELDS, &["Field", "Holds"], fields::<Dnd5e>(), fields::<L5r>()),
        section("Options", "For `option`.", &["Option", "Default", "Means"], options::<Dnd5e>(), options::<L5r>()),
    ]
    .concat()
}

#[test]
fn the_reference_matches_the_program() {
    let (path, wanted) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md"),
        reference(),
    );
    if std::env::var_os("UPDATE_DOCS").is_some_and(|value| value == "1") {
        fs::write(&path, &wanted).unwrap();
    }
    let found = fs::read_to_string(&path).unwrap_or_default();
    assert!(
        found.lines().eq(wanted.lines()),
        "docs/reference.md is out of date: run `UPDATE_DOCS=1 cargo test reference`. First difference: {:#?}",
        found
            .lines()
            .zip(wanted.lines())
            .find(|(found, wanted)| found != wanted)
    );
}
