//! The actions that a button can be bound to.

use hecatia_sim::units::{Body, Direction};
use strum::VariantArray;

use crate::words::{HasTitle, Words, phrase};

/// What a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    Body(Body),
    /// All three body keys at once.
    Everyone,
    Go(Direction),
    Strafe,
    Turn,
    /// Selects the next body, and after Moon all three.
    Cycle,
    /// With a body's key, feeds her.
    Feed,
    Bomb,
    Pack,
    Map,
    /// Turns the HUD's page.
    Page,
    Pause,
    Confirm,
    Back,
    Restart,
    Stats,
    Fullscreen,
    /// A direction in the direct scheme.
    Direct(DirectionButtonGroup, Direction),
}

/// Four directions that belong together, such as WASD or a stick. A device has up to four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DirectionButtonGroup(pub usize);

impl DirectionButtonGroup {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Returns the body that it steers until the players take seats.
    pub fn usual_body(self) -> Body {
        Body::ALL[self.0.min(2)]
    }
}

/// A group of actions that are listened for together. One button can mean something different in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum InputContext {
    /// The actions of the schemes that have one set of directions.
    Shared,
    Direct,
    Menu,
}

impl Action {
    /// Lists every action, in the order that the player sees them.
    pub fn all() -> impl Iterator<Item = Self> {
        let ways = DirectionButtonGroup::ALL
            .into_iter()
            .flat_map(|cluster| Direction::ALL.map(|way| Self::Direct(cluster, way)));
        (Body::ALL.map(Self::Body).into_iter())
            .chain([Self::Everyone])
            .chain(Direction::ALL.map(Self::Go))
            .chain([
                Self::Strafe,
                Self::Turn,
                Self::Cycle,
                Self::Feed,
                Self::Bomb,
                Self::Pack,
                Self::Map,
                Self::Page,
            ])
            .chain([Self::Pause, Self::Confirm, Self::Back, Self::Restart, Self::Stats, Self::Fullscreen])
            .chain(ways)
    }

    pub fn is_heard_in(self, set: InputContext) -> bool {
        match self {
            Self::Body(_) | Self::Everyone | Self::Cycle => set == InputContext::Shared,
            Self::Go(_) => set != InputContext::Direct,
            Self::Direct(..) => set == InputContext::Direct,
            Self::Strafe | Self::Turn | Self::Pause => set != InputContext::Menu,
            Self::Feed | Self::Bomb | Self::Pack | Self::Map | Self::Page => set != InputContext::Menu,
            Self::Confirm | Self::Back | Self::Restart => set == InputContext::Menu,
            Self::Stats | Self::Fullscreen => true,
        }
    }

    /// Returns whether one button for both actions would be ambiguous.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other
            && InputContext::VARIANTS.iter().any(|&it| self.is_heard_in(it) && other.is_heard_in(it))
    }

    /// Returns its name in the settings file.
    pub fn name(self) -> String {
        match self {
            Self::Body(body) => body.name().to_owned(),
            Self::Go(direction) => direction.name().to_owned(),
            Self::Direct(cluster, direction) => format!("direct-{}-{}", cluster.0 + 1, direction.name()),
            _ => <&str>::from(self).to_owned(),
        }
    }

    /// Returns its name on screen.
    pub fn title(self, words: &Words) -> String {
        String::from(match self {
            Self::Body(body) => body.title(words),
            Self::Everyone => words.tr("All three"),
            Self::Go(direction) => direction.title(words),
            Self::Strafe => words.tr("Strafe"),
            Self::Turn => words.tr("Turn in place"),
            Self::Cycle => words.tr("Next body"),
            Self::Feed => words.tr("Feed"),
            Self::Bomb => words.tr("Bomb, or dash"),
            Self::Pack => words.tr("Pack and shop"),
            Self::Map => words.tr("Map"),
            Self::Page => words.tr("Next page"),
            Self::Pause => words.tr("Pause"),
            Self::Confirm => words.tr("Confirm"),
            Self::Back => words.tr("Back"),
            Self::Restart => words.tr("Start again"),
            Self::Stats => words.tr("Frame statistics"),
            Self::Fullscreen => words.tr("Full screen"),
            Self::Direct(cluster, direction) => {
                let second = if cluster.0 < Body::ALL.len() { "" } else { " (2)" };
                return phrase!(
                    words,
                    "Direct: {usual_body} {name}{second}",
                    usual_body = cluster.usual_body().title(words),
                    name = direction.name(),
                    second
                )
                .to_string();
            }
        })
    }
}
