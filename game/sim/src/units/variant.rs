//! What sets one run apart from the plain game: its trio, lunacy, twist, kit and pool.

/// The default is the plain game, with everything in the pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunVariant {
    pub aspect: Aspect,
    pub lunacy: Lunacy,
    pub twist: Option<Twist>,
    /// The unlock whose kit they set out with.
    pub kit: Option<UnlockId>,
    /// The unlocks whose charms and encounters are left out.
    pub closed: UnlockSet,
}

/// A trio: the three bodies under a rule of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Aspect {
    #[default]
    Usual,
    Chained,
    Brawling,
    OneLife,
    Striding,
    Spotlit,
}

crate::all_variants!(Aspect);
crate::variant_names!(Aspect);

/// From 0 to [`Self::MOST`]. A level has the rules of all those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lunacy(pub u8);

impl Lunacy {
    pub const MOST: Self = Self(10);
}

/// A daily expedition's rule, by its place in the content's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twist(pub u8);

/// An unlock's `number` in `unlocks.ron`, which is under [`UnlockSet::SIZE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnlockId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnlockSet(pub u64);

impl UnlockSet {
    pub const SIZE: u8 = u64::BITS as u8;

    pub fn contains(self, id: UnlockId) -> bool {
        self.0 >> id.0 & 1 == 1
    }
}

impl FromIterator<UnlockId> for UnlockSet {
    fn from_iter<I: IntoIterator<Item = UnlockId>>(ids: I) -> Self {
        Self(ids.into_iter().fold(0, |bits, id| bits | 1 << id.0))
    }
}
