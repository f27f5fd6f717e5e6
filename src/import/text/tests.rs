use crate::import::tests::dnd5e as read;
use crate::model::dnd5e::{Ability, FeatureKind, Sheet};

const PDF: &str = "\
7
System Reference Document 5.2.1
Hounds
Mire Hound
Large Beast, Unaligned
AC 14  Initiative +4 (14)
HP 45 (6d10 + 12)
Speed 40 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 16 +3 +3 Dex 14 +2 +4 Con 15 +2 +2
Int 3 −4 −4 WIS 12 +1 +1 Cha 6 −2 −2
Immunities Poison; Charmed,
Poisoned
CR 2 (XP 450; PB +2)
Traits
Mud Walker. The hound ignores mud and
Difficult Terrain. It leaves no tracks.
Actions
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8
8
System Reference Document 5.2.1
+ 3) Pierc-
ing damage.
Moths
Ash Moth
Tiny Beast, Unaligned
AC 12
HP as many as it likes
";

const WEB: &str = "\
Mire Hound
Large beast, unaligned
Armor Class 14 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 40 ft., swim 20 ft.
STR\n16 (+3)\nDEX\n14 (+2)\nCON\n15 (+2)\nINT\n3 (-4)\nWIS\n12 (+1)\nCHA\n6 (-2)
Saving Throws Dex +4
Challenge 2 (450 XP)
Mud Walker. The hound ignores mud.

Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
";

const HOMEBREWERY: &str = "\
<!-- ## Old Hound
**Armor Class** 1
**Hit Points** 1 -->
{{monster,frame
## Mire Hound
*Large beast, unaligned*
___
**Armor Class** :: 14
**Hit Points**  :: 45(6d10 + 12)
**Speed**       :: 40ft., swim 20ft.
|STR|DEX|CON|INT|WIS|CHA|
|:-:|:-:|:-:|:-:|:-:|:-:|
|16 (+3)|14 (+2)|15 (+2)|3 (-4)|12 (+1)|6 (-2)|
**Saving Throws** :: Dex +4
**Challenge** :: 2 (450 XP) {{bonus **Proficiency Bonus** +2}}
:
***Mud Walker*** The hound ignores mud.
### Actions
***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 7 (1d8 + 3) piercing damage.
}}
**Lore.** They hunt at dusk.
";

const MARKDOWN: &str = "\
## Mire Hound
_Large Beast, Unaligned_

**AC** 14 **Initiative** +2 (12) <br>
**HP** 45 (6d10 + 12) <br>
**Speed** 40 ft., Swim 20 ft. <br>
<table><tr><th>MOD</th><th>SAVE</th></tr>
<tr><td><b>STR</b></td>\n<td>16</td>\n<td>+3</td>\n<td>+3</td><td>DEX</td><td>14</td><td>+2</td><td>+4</td></tr>
<tr><td>CON</td><td>15</td><td>+2</td><td>+2</td><td>INT</td><td>3</td><td>−4</td><td>−4</td></tr>
<tr><td>WIS</td><td>12</td><td>+1</td><td>+1</td><td>CHA</td><td>6</td><td>−2</td><td>−2</td></tr></table>
**CR** 2 (XP 450; PB +2)
### Traits
**_Mud Walker._** The hound ignores mud.
### Actions
**_Bite._** _Melee Attack Roll:_ +5, reach 5 ft. _Hit:_ 7 (1d8 + 3) Piercing damage.
## Habitat
**Marshes.** And fens.
";

fn legacy_homebrewery() -> String {
    let quoted = HOMEBREWERY.lines().skip(4).take_while(|&line| line != "}}");
    let line = |line: &str| {
        format!(
            "> {}{}\n",
            if line.contains("::") { "- " } else { "" },
            line.replace("::", "")
        )
    };
    format!(
        "___\n{}\n**Lore.** They hunt at dusk.",
        quoted.map(line).collect::<String>()
    )
}

fn hound(text: &str) -> Sheet {
    let mut import = read(text);
    assert_eq!(
        (import.creatures.len(), &import.assumed[..]),
        (1, &[][..]),
        "{text}"
    );
    assert_eq!(
        (&*import.creatures[0].name, &*import.creatures[0].about),
        ("Mire Hound", "Large Beast, CR 2")
    );
    import.creatures.remove(0).sheet
}

#[test]
fn every_layout_gives_the_same_hound() {
    let bite = hound(WEB).block.features[1].steps.clone();
    assert!(!bite.is_empty());
    for text in [
        PDF,
        WEB,
        &WEB.replace('\n', "\r\n"),
        HOMEBREWERY,
        &legacy_homebrewery(),
        MARKDOWN,
    ] {
        let sheet = hound(text);
        assert_eq!(
            (sheet.ac, sheet.max_hp, sheet.speed, &*sheet.block.speeds),
            (14, 45, 40, "swim 20"),
            "{text}"
        );
        assert_eq!(
            (sheet.scores.0, &sheet.saves[..]),
            ([16, 14, 15, 3, 12, 6], &[(Ability::Dex, 4)][..]),
            "{text}"
        );
        let features: Vec<_> = sheet
            .block
            .features
            .iter()
            .map(|each| (&*each.name, each.kind, &each.steps, &*each.manual))
            .collect();
        assert_eq!(
            features,
            [
                ("Mud Walker", FeatureKind::Trait, &Vec::new(), ""),
                ("Bite", FeatureKind::Action, &bite, "")
            ],
            "{text}"
        );
    }
}

#[test]
fn a_pdf_keeps_its_page_and_its_wrapped_lists() {
    let sheet = hound(PDF);
    assert_eq!(
        (
            sheet.block.page,
            sheet.init,
            sheet.condition_immunities.len()
        ),
        (Some(7), Some(4), 2)
    );
    assert_eq!(&*read(PDF).skipped[0].name, "Ash Moth");
}

#[test]
fn legendary_actions_are_counted_from_their_preface() {
    let text = format!(
        "{WEB}Legendary Actions\nThe hound can take 2 legendary actions.\nSnap. It makes a bite attack."
    );
    assert_eq!(hound(&text).block.legendary_actions, 2);
}

#[test]
fn damaged_text_is_read_without_a_panic() {
    for text in [PDF, WEB, HOMEBREWERY, MARKDOWN] {
        for (at, _) in text.char_indices().step_by(7) {
            let (before, after) = text.split_at(at);
            for damaged in [
                before,
                after,
                &format!("{before}é99999999999999999999\u{1b}({after}"),
            ] {
                crate::import::tests::assert_is_harmless(damaged);
            }
        }
    }
}
