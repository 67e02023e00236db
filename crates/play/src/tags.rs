//! Choosing a sequence by the words of its name.

use std::cmp::Reverse;

use crate::{Random, Sequence, SequenceId};

const PRIMARY: [&str; 10] =
    ["attack", "birth", "death", "decay", "dissipate", "morph", "portrait", "sleep", "stand", "walk"];

/// In order of rank.
#[rustfmt::skip]
const SECONDARY: [&str; 53] = [
    "alternate", "alternateex", "bone", "chain", "channel", "complete", "critical", "defend", "drain", "eattree",
    "fast", "fill", "flail", "flesh", "fifth", "fire", "first", "five", "four", "fourth", "gold", "hit", "large",
    "left", "light", "looping", "lumber", "medium", "moderate", "off", "one", "puke", "ready", "right", "second",
    "severe", "slam", "small", "spiked", "spin", "spell", "cinematic", "swim", "talk", "third", "three", "throw",
    "two", "turn", "victory", "work", "wounded", "upgrade",
];

/// The words by which the game knows a sequence: "Stand Ready - 2" is `stand` with `ready`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    primary: u16,
    secondary: u64,
}

impl Tags {
    /// The tags of a name, in any letter case, up to its first unknown word.
    pub fn of(name: &str) -> Self {
        words(name).map_while(Self::of_word).fold(Self::default(), Self::with)
    }

    /// The tags of a request, if every word of it is one.
    pub fn exactly(request: &str) -> Option<Self> {
        words(request).map(Self::of_word).reduce(|all, next| Some(all?.with(next?)))?
    }

    /// These tags and the others.
    pub fn with(self, other: Self) -> Self {
        Self { primary: self.primary | other.primary, secondary: self.secondary | other.secondary }
    }

    /// Whether all the others are among these.
    pub fn contains(self, other: Self) -> bool {
        self.with(other) == self
    }

    fn of_word(word: &str) -> Option<Self> {
        let place = |list: &[&str]| list.iter().position(|tag| tag.eq_ignore_ascii_case(word));
        let primary = place(&PRIMARY).map(|bit| Self { primary: 1 << bit, secondary: 0 });
        primary.or_else(|| place(&SECONDARY).map(|bit| Self { primary: 0, secondary: 1 << bit }))
    }

    /// The sequences that answer this request best. They differ only in rarity.
    pub(crate) fn variants(
        self,
        sequences: &[Sequence],
    ) -> impl Iterator<Item = (SequenceId, &Sequence)> + Clone {
        let best = |request: Self| {
            let answers = sequences.iter().map(|it| it.tags).filter(|&tags| request.accepts(tags));
            answers.max_by_key(|&tags| request.rank(tags)).map(|tags| (request, tags.secondary))
        };
        let found = best(self).or_else(|| (self.primary == 0).then(|| best(self.with(Self::of("stand"))))?);
        let all = (0..).map(SequenceId).zip(sequences);
        all.filter(move |(_, it)| {
            found.is_some_and(|(request, set)| request.accepts(it.tags) && it.tags.secondary == set)
        })
    }

    fn accepts(self, tags: Self) -> bool {
        match self.primary {
            0 => tags.primary == 0 && tags.secondary & self.secondary != 0,
            primary => tags.primary & primary != 0,
        }
    }

    /// The most and the highest requested tags, then the fewest others, then the least important others.
    fn rank(self, tags: Self) -> impl Ord {
        let shared = (0..SECONDARY.len()).filter(|bit| (self.secondary & tags.secondary) >> bit & 1 == 1);
        let score: usize = shared.map(|ordinal| 200_000 + 54 - ordinal).sum();
        (score, Reverse(tags.secondary.count_ones()), (tags.secondary & !self.secondary).trailing_zeros())
    }

    /// Picks one variant. A rarity of `r` wins a roll of 100 that is below `10 − r`, the rarest first.
    pub(crate) fn roll(self, sequences: &[Sequence], random: &mut Random) -> Option<SequenceId> {
        let (variants, roll) = (self.variants(sequences), random.unit() * 100.0);
        let rare = variants.clone().filter(|(_, it)| it.rarity > 0.0 && roll < 10.0 - it.rarity);
        let rarest = rare.min_by(|(_, a), (_, b)| b.rarity.total_cmp(&a.rarity));
        let any_common = variants.clone().any(|(_, it)| it.rarity <= 0.0);
        let mut ordinary = variants.filter(|(_, it)| it.rarity <= 0.0 || !any_common);
        rarest.or_else(|| ordinary.nth(random.index(ordinary.clone().count()))).map(|(id, _)| id)
    }
}

/// The words of a sequence's or an attachment point's name.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '-'))
        .filter(|word| !word.is_empty())
}
