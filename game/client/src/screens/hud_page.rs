use crate::words::tr;
/// What the HUD's three panels show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HudPage {
    #[default]
    Health,
    Hunger,
    Stress,
    Stats,
}

impl HudPage {
    pub fn next(self) -> Self {
        [Self::Hunger, Self::Stress, Self::Stats, Self::Health][self as usize]
    }

    pub fn title(self) -> &'static str {
        [tr("HP"), tr("hunger"), tr("stress"), tr("stats")][self as usize]
    }
}
