//! Fitting a crowd into the roster's rows, by folding first those who matter least just now.

use std::cmp::Reverse;
use std::collections::HashMap;

/// The columns that one creature needs in a row that it shares: with a tag and a figure, with its
/// name and state too, and with those cut short.
const BARE_CELL: usize = 6;
const NAMED_CELL: usize = 25;
const TIGHT_CELL: usize = 17;
/// The columns before the first cell in a row of copies.
const LABEL: usize = 18;

/// How strong a creature's claim to a row of its own is, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    /// It acts next, or the last command changed it.
    Passing,
    /// From here on, a creature is always in view.
    AskedOrAimedAt,
    Party,
    PartyInDanger,
    /// It acts, the cursor is on it, or the side panes show it.
    Leading,
}

/// A creature, as far as folding needs to know it.
pub struct Seat<'a> {
    pub claim: Claim,
    /// The name that it shares with its copies.
    pub copy_of: Option<&'a str>,
    pub is_dead: bool,
}

/// One row of the roster.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fold {
    pub kind: Kind,
    /// Those in it, by their places in the order.
    pub places: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    One,
    Copies,
    /// A few, each with its name.
    Packed,
    /// All those that there was no other room for.
    Rest,
    Dead,
}

struct Folder<'a> {
    seats: &'a [Seat<'a>],
    rows: Vec<Fold>,
    height: usize,
    cursor: usize,
}

/// At most `height` rows, each of `width` columns. Among equals, those whose turns are furthest
/// from the `cursor`'s place fold first.
pub fn fold(seats: &[Seat], cursor: usize, height: usize, width: usize) -> Vec<Fold> {
    let mut folder = Folder {
        seats,
        rows: unfolded(seats),
        height,
        cursor,
    };
    let copies_to_a_row = (width.saturating_sub(LABEL) / BARE_CELL).max(2);

    folder.fold_copies(Claim::Passing, copies_to_a_row);
    folder.fold_copies(Claim::AskedOrAimedAt, copies_to_a_row);
    folder.fold_the_rest();
    let before_packing = folder.rows.clone();
    folder.pack((width / NAMED_CELL).max(2));
    // The dead and the rest give up their rows before anyone's name is cut short.
    if folder.excess()
        > folder
            .rows
            .iter()
            .filter(|row| matches!(row.kind, Kind::Dead | Kind::Rest))
            .count()
    {
        folder.rows = before_packing;
        folder.pack((width / TIGHT_CELL).max(2));
    }
    folder.drop_the_least();
    folder.rows.sort_by_key(|row| match row.kind {
        Kind::Dead => usize::MAX,
        Kind::Rest => usize::MAX - 1,
        _ => row.places.first().copied().unwrap_or(0),
    });
    folder.rows
}

/// A row for each of the living, and one for the dead.
pub fn unfolded(seats: &[Seat]) -> Vec<Fold> {
    let is_put_away = |&place: &usize| seats[place].is_dead && seats[place].claim < Claim::Party;
    let (dead, living): (Vec<usize>, Vec<usize>) = (0..seats.len()).partition(is_put_away);
    let alone = |place| Fold {
        kind: Kind::One,
        places: vec![place],
    };
    let mut rows: Vec<Fold> = living.into_iter().map(alone).collect();
    if !dead.is_empty() {
        rows.push(Fold {
            kind: Kind::Dead,
            places: dead,
        });
    }
    rows
}

impl Folder<'_> {
    fn excess(&self) -> usize {
        self.rows.len().saturating_sub(self.height)
    }

    fn claim(&self, row: &Fold) -> Claim {
        let claims = row.places.iter().map(|&place| self.seats[place].claim);
        claims.max().unwrap_or(Claim::None)
    }

    /// The turns until this place's, counted from the one before the cursor's.
    fn distance(&self, place: usize) -> usize {
        (place + 1 + self.seats.len() - self.cursor) % self.seats.len()
    }

    /// The rows that `may_fold` accepts, by their first places, in the order in which they fold.
    fn candidates(&self, may_fold: impl Fn(&Fold) -> bool) -> Vec<usize> {
        let mut rows: Vec<&Fold> = self.rows.iter().filter(|row| may_fold(row)).collect();
        rows.sort_by_cached_key(|row| {
            let first = row.places[0];
            let is_named = self.seats[first].copy_of.is_none();
            (self.claim(row), is_named, Reverse(self.distance(first)))
        });
        rows.iter().map(|row| row.places[0]).collect()
    }

    /// Makes rows of up to `to_a_row` of the candidates, until all fit.
    fn merge(&mut self, kind: Kind, candidates: &[usize], to_a_row: usize) {
        let mut merged: HashMap<usize, usize> = HashMap::new();
        let mut made: Vec<Vec<usize>> = Vec::new();
        let mut excess = self.excess();
        for chunk in candidates.chunks(to_a_row) {
            let taken = &chunk[..chunk.len().min(excess + 1)];
            if taken.len() < 2 {
                break;
            }
            excess -= taken.len() - 1;
            merged.extend(taken.iter().map(|&first| (first, made.len())));
            made.push(Vec::new());
        }
        self.rows.retain(|row| match merged.get(&row.places[0]) {
            Some(&into) => {
                made[into].extend(&row.places);
                false
            }
            None => true,
        });
        for mut places in made {
            places.sort_unstable();
            self.rows.push(Fold { kind, places });
        }
    }

    /// The commonest copies fold first.
    fn fold_copies(&mut self, up_to: Claim, to_a_row: usize) {
        let mut alike: Vec<(&str, Vec<usize>)> = Vec::new();
        for place in self.candidates(|row| row.kind == Kind::One && self.claim(row) <= up_to) {
            let Some(name) = self.seats[place].copy_of else {
                continue;
            };
            match alike.iter_mut().find(|(each, _)| *each == name) {
                Some((_, places)) => places.push(place),
                None => alike.push((name, vec![place])),
            }
        }
        alike.sort_by_key(|(_, places)| Reverse(places.len()));
        for (_, places) in alike {
            if self.excess() > 0 {
                self.merge(Kind::Copies, &places, to_a_row);
            }
        }
    }

    fn fold_the_rest(&mut self) {
        let may_fold = |row: &Fold| row.kind != Kind::Dead && self.claim(row) <= Claim::Passing;
        let candidates = self.candidates(may_fold);
        self.merge(Kind::Rest, &candidates, usize::MAX);
    }

    /// Foes are never packed with the party.
    fn pack(&mut self, to_a_row: usize) {
        for claims in [Claim::None..Claim::Party, Claim::Party..Claim::Leading] {
            let candidates =
                self.candidates(|row| row.kind == Kind::One && claims.contains(&self.claim(row)));
            self.merge(Kind::Packed, &candidates, to_a_row);
        }
    }

    /// For a terminal too small for even the folded rows.
    fn drop_the_least(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        rows.sort_by_cached_key(|row| {
            let has_cursor = row.places.contains(&self.cursor);
            Reverse((row.kind != Kind::Dead, self.claim(row), has_cursor))
        });
        rows.truncate(self.height);
        self.rows = rows;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `P` is of the party, `L` leads, `g` is a goblin, `G` one that is asked, `x` a dead one, and
    /// `o` any other foe.
    fn seats(letters: &str) -> Vec<Seat<'static>> {
        let seat = |letter| Seat {
            claim: match letter {
                'P' => Claim::Party,
                'L' => Claim::Leading,
                'G' => Claim::AskedOrAimedAt,
                _ => Claim::None,
            },
            copy_of: "gGx".contains(letter).then_some("Goblin"),
            is_dead: letter == 'x',
        };
        letters.chars().map(seat).collect()
    }

    fn rows(letters: &str, height: usize) -> String {
        let folds = fold(&seats(letters), 0, height, 53);
        let row = |fold: &Fold| String::from_iter(fold.places.iter().map(|&at| &letters[at..=at]));
        Vec::from_iter(folds.iter().map(row)).join(" ")
    }

    #[test]
    fn the_dead_share_the_last_row_however_much_room_there_is() {
        assert_eq!(rows("LxgxP", 40), "L g P xx");
    }

    #[test]
    fn no_more_fold_than_must() {
        assert_eq!(rows("LggggP", 5), "L g g gg P");
    }

    #[test]
    fn copies_fold_then_other_foes_and_the_party_last() {
        assert_eq!(rows("LgggooPPP", 7), "L ggg o o P P P");
        assert_eq!(rows("LgggooPPP", 5), "L P P P gggoo");
        assert_eq!(rows("LgggooPPP", 4), "L PP P gggoo");
        assert_eq!(rows("LgggooPPP", 3), "L PP P");
    }

    #[test]
    fn whoever_must_be_in_view_is_never_among_the_rest() {
        let letters = format!("L{}PPPPPPGGG{}", "go".repeat(40), "x".repeat(9));
        let seats = seats(&letters);
        for height in 8..40 {
            let folds = fold(&seats, 0, height, 53);
            assert_eq!(folds.len(), height);
            assert_eq!(
                folds.iter().flat_map(|row| &row.places).count(),
                seats.len()
            );
            let rest = folds.iter().filter(|row| row.kind == Kind::Rest);
            let mut hidden = rest.flat_map(|row| &row.places);
            assert!(hidden.all(|&place| seats[place].claim == Claim::None));
        }
    }
}
