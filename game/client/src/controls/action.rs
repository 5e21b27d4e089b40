use std::fmt;

use crate::words::Titled;
use crate::words::{phrase, tr};
use hecatia_sim::units::{Body, Direction};

/// What a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    Way(Cluster, Direction),
}

/// Four directions that belong together, such as WASD or a stick. A device has up to four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cluster(pub usize);

impl Cluster {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Whom it steers until the players take seats.
    pub fn usual_body(self) -> Body {
        Body::ALL[self.0.min(2)]
    }
}

/// When a binding is listened for. One button can mean something else in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// The schemes that have one set of directions.
    Shared,
    Direct,
    Menu,
}

impl Context {
    pub const ALL: [Self; 3] = [Self::Shared, Self::Direct, Self::Menu];
}

impl Action {
    /// In the order that the player sees them.
    pub fn all() -> impl Iterator<Item = Self> {
        let ways =
            Cluster::ALL.into_iter().flat_map(|cluster| Direction::ALL.map(|way| Self::Way(cluster, way)));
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

    pub fn is_heard_in(self, context: Context) -> bool {
        match self {
            Self::Body(_) | Self::Everyone | Self::Cycle => context == Context::Shared,
            Self::Go(_) => context != Context::Direct,
            Self::Way(..) => context == Context::Direct,
            Self::Strafe | Self::Turn | Self::Pause => context != Context::Menu,
            Self::Feed | Self::Bomb | Self::Pack | Self::Map | Self::Page => context != Context::Menu,
            Self::Confirm | Self::Back | Self::Restart => context == Context::Menu,
            Self::Stats | Self::Fullscreen => true,
        }
    }

    /// Whether one button for both would be ambiguous.
    pub fn clashes_with(self, other: Self) -> bool {
        self != other && Context::ALL.into_iter().any(|it| self.is_heard_in(it) && other.is_heard_in(it))
    }

    /// Its name in the settings file.
    pub fn name(self) -> String {
        match self {
            Self::Body(body) => body.name(),
            Self::Everyone => "everyone",
            Self::Go(direction) => direction.name(),
            Self::Strafe => "strafe",
            Self::Turn => "turn",
            Self::Cycle => "cycle",
            Self::Feed => "feed",
            Self::Bomb => "bomb",
            Self::Pack => "pack",
            Self::Map => "map",
            Self::Page => "page",
            Self::Pause => "pause",
            Self::Confirm => "confirm",
            Self::Back => "back",
            Self::Restart => "restart",
            Self::Stats => "stats",
            Self::Fullscreen => "fullscreen",
            Self::Way(cluster, direction) => {
                return phrase!("direct-{cluster}-{name}", cluster = cluster.0 + 1, name = direction.name())
                    .to_string();
            }
        }
        .to_owned()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match *self {
            Self::Body(body) => body.title(),
            Self::Everyone => tr("All three"),
            Self::Go(direction) => direction.title(),
            Self::Strafe => tr("Strafe"),
            Self::Turn => tr("Turn in place"),
            Self::Cycle => tr("Next body"),
            Self::Feed => tr("Feed"),
            Self::Bomb => tr("Bomb"),
            Self::Pack => tr("Pack and shop"),
            Self::Map => tr("Map"),
            Self::Page => tr("Next page"),
            Self::Pause => tr("Pause"),
            Self::Confirm => tr("Confirm"),
            Self::Back => tr("Back"),
            Self::Restart => tr("Start again"),
            Self::Stats => tr("Frame statistics"),
            Self::Fullscreen => tr("Full screen"),
            Self::Way(cluster, direction) => {
                let second = if cluster.0 < Body::ALL.len() { "" } else { " (2)" };
                return phrase!(
                    "Direct: {usual_body} {name}{second}",
                    usual_body = cluster.usual_body().title(),
                    name = direction.name(),
                    second
                )
                .fmt(out);
            }
        })
    }
}
