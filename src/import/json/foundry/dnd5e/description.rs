//! An item's description as plain text, with figures in the place of Foundry's commands.

use serde_json::Value;

use super::activity::{Activity, activities, attack_of, save_of};
use super::{Actor, at, labels, system};
use crate::import::pattern::Pattern;
use crate::import::prose::{ability, term};
use crate::import::value::{joined, name, text};
use crate::model::dnd5e::{Ability, Damage};
use crate::words::{Word, capitalised};

fn html(item: &Value) -> String {
    text(&system(item)["description"]["value"])
}

/// The words that stand for a link in an item's description.
pub fn label_of_link(item: &Value, link: &str) -> Option<String> {
    let html = html(item);
    let (_, after) = html.split_once(&format!("[{link}]{{"))?;
    Some(after.split_once('}')?.0.into())
}

/// `5 (1d6 + 2) slashing`, with the parts joined as a stat block joins them.
pub fn damage_in_words(damage: &[Damage]) -> String {
    let printed = |Damage(dice, kind): &Damage| {
        let amount = match dice.has_dice() {
            true => format!("{} ({dice})", dice.average()),
            false => dice.to_string(),
        };
        joined([amount, kind.map_or("", Word::word).into()], " ")
    };
    joined(damage.iter().map(printed), " damage plus ")
}

pub fn ability_in_words(ability: Ability) -> String {
    capitalised(Ability::FULL_NAMES[ability as usize])
}

/// What stands between `[[` and `]]`: `/damage 2d6 fire average`.
struct Command<'a> {
    item: &'a Value,
    words: Vec<&'a str>,
}

impl<'a> Command<'a> {
    fn option(&self, key: &str) -> Option<&'a str> {
        let mut options = self.words.iter().filter_map(|word| word.split_once('='));
        options
            .find(|(each, _)| *each == key)
            .map(|(_, value)| value)
    }

    /// The words after its name, without the keys of its options.
    fn values(&self) -> impl Iterator<Item = &'a str> {
        let words = self.words.iter().skip(1);
        words.filter_map(|word| word.rsplit('=').next())
    }

    fn has(&self, word: &str) -> bool {
        self.values().any(|each| each == word)
    }

    fn named_activity(&self) -> Option<Activity<'a>> {
        let id = self.option("activity")?;
        activities(self.item)
            .into_iter()
            .find(|it| it.data["_id"] == id)
    }
}

impl Actor<'_> {
    pub(super) fn description(&self, item: &Value) -> String {
        // Older stat blocks have their rules in a secret section, and a line for the players after it.
        static SECRET: Pattern<1> =
            Pattern::new(r#"(?s)<section[^>]*"secret"[^>]*>(.*?)</section>"#);
        static BREAK: Pattern = Pattern::new("<br ?/?>|</(?:p|li|h\\d|tr)>");
        static TAG: Pattern = Pattern::new("<[^<>]*>");
        static LINK: Pattern<1> = Pattern::new(r"(?:@\w+|&[Rr]eference)\[[^\]]*\]\{([^}]*)\}");
        static RULE: Pattern<1> =
            Pattern::new(r"&[Rr]eference\[(?:\w+=)?([^\]=]*?)(?: \w+=[^\]]*)?\]");
        static COMMAND: Pattern<2> = Pattern::new(r"\[\[(.*?)\]\]+(?:\{([^}]*)\})?");
        let html = html(item);
        let rules = SECRET.groups(&html).map(|[rules]| rules);
        let rules = rules.filter(|_| html.trim_start().starts_with("<section"));
        let mut plain = TAG
            .replace(&BREAK.replace(rules.unwrap_or(&html), "\n"), "")
            .into_owned();
        for (entity, letter) in [
            ("&nbsp;", " "),
            ("&rsquo;", "'"),
            ("&mdash;", "—"),
            ("&ndash;", "-"),
            ("&amp;", "&"),
        ] {
            plain = plain.replace(entity, letter);
        }
        let plain = RULE.replace(&LINK.replace(&plain, "$1"), "$1").into_owned();
        // No action that can be run is this long, and each command costs a search of the items.
        if plain.len() > crate::limits::LINE {
            return plain;
        }

        let mut written = String::new();
        let mut rest = &*plain;
        while let Some(found) = COMMAND.find(rest) {
            let [inside, label] = found.groups;
            let words = inside.split_whitespace().collect();
            let figures = self.command_in_words(&Command { item, words });
            let is_label_first = !inside.starts_with("lookup") && !label.is_empty();
            let figures = figures.filter(|_| !is_label_first);
            // What cannot be worked out stays as it is written, and so is never run.
            let unread = if label.is_empty() {
                format!("[{inside}]")
            } else {
                label.into()
            };
            written.extend([found.before, &figures.unwrap_or(unread)]);
            rest = found.after;
        }
        (written + rest).trim().into()
    }

    fn command_in_words(&self, command: &Command) -> Option<String> {
        let item = command.item;
        match *command.words.first()? {
            "/attack" => self.attack_line(command.named_activity().or(attack_of(item))?),
            "/damage" => self.damage_command(command),
            "/save" => self.save_command(command),
            "/item" => {
                let target = command.words.get(1)?.rsplit('.').next()?;
                let by_name = || command.words[1..].join(" ");
                Some(self.item_with_id(target).map_or_else(by_name, name))
            }
            "/r" | "/roll" => Some(self.evaluate(&command.words[1..].join(" "))?.to_string()),
            "lookup" => self.lookup_command(command),
            _ => None,
        }
    }

    /// `Melee Attack Roll: +4, reach 5 ft`.
    pub(super) fn attack_line(&self, attack: Activity) -> Option<String> {
        let weapon = self.weapon(attack)?;
        let manner = match (weapon.reach, weapon.range) {
            (Some(_), Some(_)) => "Melee or Ranged",
            (Some(_), None) => "Melee",
            (None, _) => "Ranged",
        };
        let means = if attack.is_spell_attack() {
            " Spell"
        } else {
            ""
        };
        let reach = weapon.reach.map(|feet| format!("reach {feet} ft"));
        let range = weapon.range.map(|(normal, long)| match normal == long {
            true => format!("range {normal} ft"),
            false => format!("range {normal}/{long} ft"),
        });
        let aim = joined(reach.into_iter().chain(range), ". or ");
        Some(format!(
            "{manner}{means} Attack Roll: {:+}, {aim}",
            weapon.bonus
        ))
    }

    pub(super) fn damage_of(&self, activity: Activity) -> Option<Vec<Damage>> {
        let modifier = self
            .ability_of_dc(activity)
            .map_or(0, |it| self.modifier(it));
        let damage = match activity.is_attack() {
            true => self.weapon(activity)?.damage,
            false => self.damage(&activity.parts(), modifier)?,
        };
        Some(damage).filter(|damage| !damage.is_empty())
    }

    fn damage_command(&self, command: &Command) -> Option<String> {
        let is_of_formula =
            |word: &&str| word.contains(|it: char| it.is_ascii_digit() || "@+-".contains(it));
        let own = command
            .words
            .iter()
            .skip(1)
            .filter(|it| !it.starts_with("activity="));
        let own = own.map(|word| word.trim_start_matches("formula="));
        let formula = own.filter(is_of_formula).collect::<Vec<_>>().join(" ");
        let mut damage = if !formula.is_empty() {
            let kind = command.values().find_map(term);
            vec![Damage(self.evaluate(&formula)?.into(), kind)]
        } else if let Some(activity) = command.named_activity() {
            self.damage_of(activity)?
        } else {
            let mut all = attack_of(command.item)
                .into_iter()
                .chain(activities(command.item));
            all.find_map(|activity| self.damage_of(activity))?
        };
        if command.has("twoHanded") {
            let dice = self.weapon(attack_of(command.item)?)?.two_handed?;
            damage.first_mut()?.0 = dice.into();
        }
        let words = damage_in_words(&damage);
        Some(if command.has("extended") {
            format!("Hit: {words} damage")
        } else {
            words
        })
    }

    fn save_command(&self, command: &Command) -> Option<String> {
        let activity = command.named_activity().or(save_of(command.item));
        let is_ability = |word: &&str| word.len() == 3 || Ability::FULL_NAMES.contains(word);
        let named = command.values().filter(is_ability).find_map(ability);
        let ability = named.or_else(|| activity?.save_ability())?;
        let own_dc = command
            .option("dc")
            .and_then(|dc| self.evaluate_to_number(dc));
        let own_dc = own_dc.or(command.values().find_map(|word| word.parse().ok()));
        let dc = own_dc.or_else(|| self.save_dc(activity?))?;
        let tail = if command.has("long") {
            " saving throw"
        } else {
            ""
        };
        Some(format!("DC {dc} {}{tail}", ability_in_words(ability)))
    }

    fn lookup_command(&self, command: &Command) -> Option<String> {
        let path = command.values().find_map(|word| word.strip_prefix('@'))?;
        let first_activity = || activities(command.item).into_iter().next();
        let is_label = path.starts_with("labels.");
        let activity = command.named_activity();
        let activity = activity.or_else(|| first_activity().filter(|_| is_label));
        let words = match (path, activity) {
            ("name", _) => name(self.document),
            ("item.name", _) => name(command.item),
            ("save.dc.value", Some(activity)) => self.save_dc(activity)?.to_string(),
            ("target.affects.labels.statblock", Some(activity)) => labels::affected(activity),
            (_, Some(activity)) if is_label => labels::label(activity, path)?,
            (_, Some(activity)) => {
                let (group, inner) = path.split_once('.')?;
                let own = text(at(&activity.data[group], inner));
                if own.is_empty() {
                    text(at(activity.aim(group), inner))
                } else {
                    own
                }
            }
            (_, None) => self.look_up(path)?.to_string(),
        };
        let words = if command.has("lowercase") {
            words.to_lowercase()
        } else if command.has("capitalize") {
            capitalised(&words)
        } else {
            words
        };
        Some(words).filter(|words| !words.is_empty())
    }
}
