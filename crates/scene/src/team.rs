//! The players' colours.

use std::{fmt, str::FromStr};

const TEAMS: [(&str, [u8; 3]); 25] = [
    ("red", [255, 4, 2]),
    ("blue", [0, 66, 255]),
    ("teal", [27, 230, 186]),
    ("purple", [84, 0, 129]),
    ("yellow", [255, 252, 0]),
    ("orange", [255, 138, 13]),
    ("green", [32, 192, 0]),
    ("pink", [228, 91, 176]),
    ("grey", [148, 150, 151]),
    ("light-blue", [126, 191, 241]),
    ("dark-green", [16, 98, 71]),
    ("brown", [79, 42, 5]),
    ("maroon", [156, 0, 0]),
    ("navy", [0, 0, 195]),
    ("turquoise", [0, 235, 255]),
    ("violet", [189, 0, 255]),
    ("wheat", [236, 205, 134]),
    ("peach", [247, 164, 139]),
    ("mint", [192, 255, 128]),
    ("lavender", [220, 185, 236]),
    ("coal", [79, 79, 85]),
    ("snow", [236, 240, 255]),
    ("emerald", [0, 120, 30]),
    ("peanut", [164, 111, 51]),
    ("neutral", [46, 45, 46]),
];

/// One of the 24 players, or the neutral ones. It parses from a number or a colour's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Team(u8);

impl Team {
    pub(crate) const COUNT: usize = TEAMS.len();

    /// The team of a player, counted from 0. From 24 on, players are neutral.
    pub fn of_player(player: u32) -> Self {
        Self(player.min(Self::COUNT as u32 - 1) as u8)
    }

    /// Its number, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its colour.
    pub fn color(self) -> [u8; 3] {
        TEAMS[self.index()].1
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(TEAMS[self.index()].0)
    }
}

/// Text that names no [`Team`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownTeam;

impl fmt::Display for UnknownTeam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a team is a number from 0, or one of {}", TEAMS.map(|(name, _)| name).join(", "))
    }
}

impl std::error::Error for UnknownTeam {}

impl FromStr for Team {
    type Err = UnknownTeam;

    fn from_str(text: &str) -> Result<Self, UnknownTeam> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "").replace("gray", "grey");
        let named =
            (0..).zip(TEAMS).find(|(_, (name, _))| plain(name) == plain(text)).map(|(player, _)| player);
        named.or(text.trim().parse().ok()).map(Self::of_player).ok_or(UnknownTeam)
    }
}
