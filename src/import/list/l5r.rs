//! A row of an L5R list.

use super::table::Row;
use crate::content::l5r::Equipment;
use crate::import::gather::{Built, clipped};
use crate::import::l5r::{figure, sheet};
use crate::limits;
use crate::model::l5r::{Armor, L5r};
use crate::model::{Profile, Side};
use crate::words::{Refusal, Slug, Word};

pub fn build(row: Row, side: Side, equipment: &Equipment) -> Result<Built<L5r>, Refusal> {
    let mut assumed = Vec::new();
    let is_minion = row.get("type").eq_ignore_ascii_case("minion") || bool::parse(row.get("minion")) == Ok(true);
    let mut sheet = sheet(|key| if key == "minion" { is_minion.word() } else { row.get(key) }.into(), &mut assumed)?;
    let mut unknown =
        |name| assumed.push(format!("no {}, since its figures are not known", clipped(name, limits::NAME)));

    let weapons = row.get("weapon").split([',', ';', '/', '+']).filter(|name| !name.trim().is_empty());
    for name in weapons.take(limits::PER_CREATURE) {
        let id = Slug::new(name);
        match equipment.weapons.iter().find(|weapon| weapon.id() == id) {
            Some(weapon) => sheet.weapons.push(weapon.clone()),
            None => unknown(name),
        }
    }

    let (armor, id) = (row.get("armor"), Slug::new(row.get("armor")));
    if armor.starts_with(|first: char| first.is_ascii_digit()) {
        let (physical, supernatural) = armor.split_once('/').unwrap_or((armor, ""));
        let resistance = |printed| figure("armor", printed, 99).map(Option::unwrap_or_default);
        sheet.armor = Some(Armor::plain(resistance(physical)?, resistance(supernatural)?)).filter(|_| armor != "0");
    } else if !matches!(&*id, "" | "none") {
        sheet.armor = equipment.armor.iter().find(|suit| suit.id() == id || Slug::new(&suit.name) == id).cloned();
        if sheet.armor.is_none() {
            unknown(armor);
        }
    }
    Ok((Profile { note: row.get("note").into(), ..Profile::new(row.get("name").into(), side, sheet) }, assumed))
}
