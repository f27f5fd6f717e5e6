//! `spell`: the GM's own spells, in the library.

use super::spell_names::{
    all_names, built_in_headings, find_spell, in_library, name_key, own_headings,
};
use super::spell_workings;
use super::suggestions;
use crate::command::args::{figure, is_dice};
use crate::command::complete::{Suggestion, Typing, bare, of_terms};
use crate::command::conditions;
use crate::command::{Args, Commands, Context, FileCommand, Order, Reading, Showing, split};
use crate::content::Catalog;
use crate::content::dnd5e::SpellBook;
use crate::limits;
use crate::model::dnd5e::{
    Ability, Aim, Amount, CastingTime, Dnd5e, HIGHEST_SPELL_LEVEL, Part, Predicate, Span, Spell,
    Walk,
};
use crate::words::{Refusal, Slug, Text, Token, Word, capitalised, pick, quoted, refuse};

pub(super) const USAGE: &str = "[NAME] [level=N | like=SPELL] [attack | ABILITY] \
    [DAMAGE | heal AMOUNT] [up=DICE] [fail=CONDITION] [TERMS]";

/// For `help spell`.
pub(super) const TERMS: &[(&str, &str)] = &[
    ("level=2", "its level; 0 makes a cantrip"),
    ("like=fireball", "starts from a copy of that spell"),
    ("attack", "a spell attack; add `melee` for one that is"),
    ("dex", "a save; a pass takes half the damage, or `none`"),
    ("3d8+mod cold", "damage; `mod` is the spellcasting modifier"),
    ("heal 2d6+mod", "healing, or with `temp` temporary HP"),
    (
        "up=1d8",
        "more for each level higher, or as a cantrip grows",
    ),
    (
        "fail=restrained",
        "conditions on a failed save; add `repeats`",
    ),
    ("hit=prone", "conditions on a hit"),
    ("save=con", "a save that follows a hit, for fail="),
    (
        "gives=invisible",
        "conditions with no roll; `none` drops all",
    ),
    ("ac=+2", "what lasts, with any qualifier of `condition`"),
    ("rounds=10", "how long it lasts; or minutes= or hours="),
    ("concentration", "it needs that; concentration=no lifts it"),
    ("targets=3+up", "the most targets; or `any`, or `self`"),
    ("time=bonus", "or action, reaction, 10min, 1h"),
    ("range=60", "only shown, as are area= and school="),
    ("say=\"...\"", "what is left to you, shown as it is cast"),
];

/// The words that end a name which has no quotes. With a capital, they are part of it.
const KEYWORDS: [&str; 7] = [
    "attack",
    "melee",
    "heal",
    "temp",
    "concentration",
    "none",
    "restore",
];

pub(super) fn names(typing: &Typing<Dnd5e>) -> Vec<Suggestion> {
    bare(
        own_headings(typing.context)
            .iter()
            .map(|it| quoted(&it.name)),
    )
}

/// What `spell` takes besides its [`TERMS`].
pub(super) fn words(typing: &Typing<Dnd5e>) -> Vec<Suggestion> {
    let mut qualifiers = Dnd5e::QUALIFIERS.to_vec();
    qualifiers.retain(|(form, _)| !form.ends_with("=WHO"));
    let mut all = suggestions::damage_types(typing);
    all.extend(of_terms(TERMS));
    all.extend(bare(KEYWORDS));
    all.extend(bare(Ability::words()));
    all.extend(of_terms(&qualifiers));
    all
}

pub(super) fn values(typing: &Typing<Dnd5e>, key: &str) -> Vec<Suggestion> {
    match key {
        "time" => bare(["action", "bonus", "reaction"]),
        "save" => bare(Ability::words()),
        "fail" | "hit" | "gives" => conditions::standard(typing),
        "like" => suggestions::spells_with_levels(typing, all_names(typing.context, None)),
        _ => Vec::new(),
    }
}

pub(super) fn command(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let context = args.context;
    if args.is_empty() {
        return Ok(Order::Show(Showing::OwnSpells));
    }
    let typed = name(args)?;
    let file_command = if args.is_empty() {
        let name = find_spell(context, None, &typed).map_err(|why| {
            let advice = format!("`spell {} level=1 ...` makes one", quoted(&typed));
            Refusal::new(format!("{why} ({advice})"))
        });
        return Ok(Order::Show(Showing::Spell(name?.spell.name.clone())));
    } else if args.take_only("restore") {
        FileCommand::RestoreSpell(typed.to_string())
    } else if args.take_only("none") {
        let headings = context.library.spells.catalog()?.headings().iter();
        let names = headings.map(|heading| (&heading.name, &heading.name));
        FileCommand::PutSpell(pick("spell of your own", &typed, names)?.clone(), None)
    } else {
        let spell = written(args, typed)?;
        let entry = Catalog::laid_out(&spell.name, &spell.about, &spell)?;
        FileCommand::PutSpell(spell.name, Some(entry))
    };
    Ok(Order::FileCommand(file_command))
}

/// The spell that a `spell` line would keep, for its preview.
pub fn spell_being_written(context: Context<Dnd5e>, line: &str) -> Option<Spell> {
    let (command, rest) = split::<Dnd5e>(line).ok()?;
    let args = &mut Args::new(context, String::new(), rest, &[]);
    let typed = name(args).ok().filter(|_| command.name == "spell")?;
    if args.is_empty() || args.take_only("none") {
        return None;
    }
    let spell = written(args, typed).ok()?;
    args.is_empty().then_some(spell)
}

fn name(args: &mut Args<Dnd5e>) -> Result<Text, Refusal> {
    let is_a_word = |word: &Token| word.pair().is_none() && !is_dice(word);
    let goes_on = |word: &Token| {
        let is_keyword = KEYWORDS.contains(&&*word.text);
        is_a_word(word) && !is_keyword && spell_workings::ability_in(word).is_none()
    };
    let first = args.take_front(is_a_word);
    let first = first.ok_or_else(|| args.missing("the spell's name"))?;
    let mut words = vec![first.text];
    while let Some(next) = args.take_front(|word| !first.quoted && goes_on(word)) {
        words.push(next.text);
    }
    let name = Text::new(capitalised(words.join(" ").trim()));
    if !name.starts_with(char::is_alphabetic) || name.chars().count() > limits::NAME {
        refuse!(
            "a spell's name starts with a letter, and has at most {}",
            limits::NAME
        );
    }
    if name.contains([',', ';', '=']) {
        refuse!("a spell's name cannot have a comma, a semicolon or an equals sign");
    }
    Ok(name)
}

/// What is not given stays as it was, so changing a spell's dice keeps its conditions.
fn written(args: &mut Args<Dnd5e>, name: Text) -> Result<Spell, Refusal> {
    let context = args.context;
    context.library.spells.catalog()?;
    must_be_free(context, &name)?;
    let kept = in_library(context, &name)?;
    let name = kept.as_ref().map_or(name, |kept| kept.name.clone());
    let level = args.figure_of("level", 0..=HIGHEST_SPELL_LEVEL)?;
    let mut spell = match (args.value("like"), kept) {
        (Some(model), _) => copy_of(context, &model, name)?,
        (None, Some(kept)) => kept,
        (None, None) if level.is_some() => Spell {
            name,
            ..Spell::default()
        },
        (None, None) => refuse!("{name} is new: give its level=, or like= and another spell"),
    };
    let was = spell.clone();
    spell.level = level.unwrap_or(spell.level);
    read_terms(args, &mut spell)?;
    let targets = args.value("targets").map(|it| aim(&it)).transpose()?;
    spell_workings::revise(args, &mut spell, &was)?;
    spell.targets = targets.unwrap_or(spell.targets);
    spell.check()?;
    Ok(spell)
}

/// Sheets name the program's spells without carrying them, and a spell that lasts is a condition of
/// its own name. So those names are taken.
fn must_be_free(context: Context<Dnd5e>, name: &str) -> Result<(), Refusal> {
    let key = name_key(name);
    if let Some(spell) = SpellBook::find(context.campaign.options.game.edition, name) {
        refuse!(
            "{} comes with Fray; give yours another name, and like={}",
            spell.name,
            spell.id()
        );
    }
    let mut built_in = built_in_headings(context).iter();
    if let Some(heading) = built_in.find(|heading| name_key(&heading.name) == key) {
        refuse!("that is too like {}; give it another name", heading.name);
    }
    if Dnd5e::conditions(context).contains(&Slug::new(name)) {
        refuse!("{name} is a condition; give the spell another name");
    }
    Ok(())
}

/// Another spell under a new name, with nothing left that rests on the old one.
fn copy_of(context: Context<Dnd5e>, model: &str, name: Text) -> Result<Spell, Refusal> {
    let model = find_spell(context, None, model)?.spell;
    let edition = context.campaign.options.game.edition;
    let mut spell = context.content.with_its_condition(&model, edition);
    spell.name = name;
    let (old, new) = (model.id(), spell.id());
    spell.walk(&mut |part| match part {
        Part::Predicate(Predicate::Is(id) | Predicate::Marks(id)) if *id == old => {
            id.clone_from(&new);
        }
        Part::Give(give) if give.condition == old => give.condition = Slug::default(),
        _ => {}
    });
    Ok(spell)
}

/// All that is neither a roll nor what comes of one.
fn read_terms(args: &mut Args<Dnd5e>, spell: &mut Spell) -> Result<(), Refusal> {
    if let Some(school) = args.value("school") {
        spell.about = capitalised(&school).into();
    }
    if let Some(typed) = args.value("time") {
        spell.time = casting_time(&typed)?;
    }
    if let Some(typed) = args.value("range") {
        let unit = if typed.parse::<u32>().is_ok() {
            " ft"
        } else {
            ""
        };
        spell.range = format!("{typed}{unit}").into();
    }
    if let Some(area) = args.value("area") {
        spell.area = area.into();
    }
    if let Some(sentence) = args.value("say") {
        spell.manual = sentence.into();
    }
    let answer = args.value("concentration").map(|it| bool::parse(&it));
    let flag = args.flag("concentration").then_some(true);
    if let Some(is_needed) = answer.transpose()?.or(flag) {
        spell.concentration = is_needed;
        spell.free_from = None;
    }
    if let Some(span) = duration(args)? {
        spell.lasts = span;
        spell.lasts_from.clear();
    }
    if spell.concentration && spell.lasts == Span::Instant {
        spell.lasts = Span::UntilDispelled;
    }
    Ok(())
}

/// 0 of any unit makes it instant.
fn duration(args: &mut Args<Dnd5e>) -> Result<Option<Span>, Refusal> {
    let given = [
        args.figure_of("rounds", 0..=u16::MAX)?.map(Span::Rounds),
        args.figure_of("minutes", 0..=6000)?.map(Span::Minutes),
        args.figure_of("hours", 0..=100)?.map(Span::Hours),
    ];
    match given.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [span] if span.rounds() == Some(0) => Ok(Some(Span::Instant)),
        [span] => Ok(Some(span)),
        _ => refuse!("give only one of rounds=, minutes= and hours="),
    }
}

fn casting_time(typed: &str) -> Result<CastingTime, Refusal> {
    let unit = typed.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = typed.strip_suffix(unit).unwrap_or_default();
    if number.is_empty() {
        let times = [
            ("action", CastingTime::Action),
            ("bonus", CastingTime::Bonus),
            ("bonus-action", CastingTime::Bonus),
            ("reaction", CastingTime::Reaction),
        ];
        return pick("casting time", typed, times);
    }
    let number = figure("the time", number, 1..=999)?;
    let is_start_of = |word: &str| !unit.is_empty() && word.starts_with(unit.trim());
    match (is_start_of("minutes"), is_start_of("hours")) {
        (true, false) => Ok(CastingTime::Minutes(number)),
        (false, true) => Ok(CastingTime::Hours(number)),
        _ => refuse!("write the time as action, bonus, reaction, 10min or 1h"),
    }
}

fn aim(typed: &str) -> Result<Aim, Refusal> {
    match &*typed.to_lowercase() {
        "any" => Ok(Aim::Any),
        "self" => Ok(Aim::Itself),
        count => match spell_workings::amount(count) {
            Ok(most) if is_a_count(&most) => Ok(Aim::UpTo(most)),
            _ => refuse!("targets= takes a number, a sum such as 3+up, `any` or `self`"),
        },
    }
}

/// It has no dice, and lets a spell reach someone at its own level.
fn is_a_count(most: &Amount) -> bool {
    let mut least = most.clone();
    least.fill(&|figure| figure.of_slot(1, 1).or(Some(1)));
    let mut greater = most.clone();
    greater.fill(&|_| Some(1));
    least.count() > 0 && !greater.has_dice()
}
