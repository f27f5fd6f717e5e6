//! Which command, spell, trait or action `help` is asked about.

use super::{Args, Commands, Context, Order, Reading, Showing, commands, split, strings};
use crate::words::{Slug, Text, fold, search, unknown, without_repeats};

/// A command's name wins, and so does its start. Then come the whole names of spells and of the
/// roster's features, and then their starts. The bestiary comes last.
pub(super) fn read<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let typed = args.rest();
    if typed.is_empty() {
        return Ok(Order::Show(Showing::Help(None)));
    }
    let as_a_command = split::<G>(&typed);
    if let Ok((command, "")) = as_a_command {
        return Ok(Order::Show(Showing::Help(Some(command.name))));
    }
    let spell = |name: &Text| Ok(Order::Show(Showing::Spell(name.clone())));
    let feature = |name: &Text| Ok(Order::Show(Showing::Feature(name.clone())));
    let slug = Slug::new(&typed);
    let is_whole = |name: &&Text| Slug::new(name) == slug;

    let spells = G::spell_names(args.context);
    if let Some(name) = spells.iter().copied().find(is_whole) {
        return spell(name);
    }
    let in_roster = G::features_in_roster(args.context);
    if let Some(name) = in_roster.iter().find(is_whole) {
        return feature(name);
    }
    let commands = strings(commands::<G>().iter().map(|command| command.name));
    let begins_a_command = commands.iter().any(|name| name.starts_with(&fold(&typed)));
    if let Err(why) = as_a_command
        && begins_a_command
    {
        return Err(why);
    }
    let begun_spell = search(&typed, spells.iter().map(|&name| (name, name)));
    if let Ok(Some(name)) = begun_spell {
        return spell(name);
    }
    let in_bestiary = G::features_in_bestiary(args.context);
    if let Some(name) = in_bestiary.iter().find(is_whole) {
        return feature(name);
    }
    begun_spell?;
    for names in [&in_roster, &in_bestiary] {
        if let Some(name) = search(&typed, names.iter().map(|name| (name, name)))? {
            return feature(name);
        }
    }
    if spells.is_empty() {
        return Err(unknown("command", &typed, &commands));
    }
    let names = [commands, strings(spells), strings(in_bestiary)].concat();
    Err(unknown("command, spell, trait or action", &typed, &names))
}

pub(super) fn completions<G: Commands>(context: Context<G>) -> Vec<String> {
    let commands = strings(commands::<G>().iter().map(|command| command.name));
    let spells = G::spell_names(context).into_iter().map(Slug::new);
    let features = G::features_in_roster(context).into_iter().map(Slug::new);
    without_repeats([commands, strings(spells), strings(features)].concat())
}
