//! The flags that ask for a world.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use hecatia_save::RunCode;
use hecatia_sim::units::{Aspect, Lunacy, RunVariant, Twist};
use hecatia_sim::world::{SkillLevel, Theme};
use hecatia_worldgen::{MonsterAmount, RegionMusicOrder, WorldParams, WorldSize};

const MIXED: &str = "mixed";
const FLAGS_IN_A_CODE: [&str; 11] = [
    "seed",
    "rooms",
    "theme",
    "skill",
    "monsters",
    "playlist",
    "campaign",
    "boss_rush",
    "trio",
    "lunacy",
    "twist",
];

#[derive(clap::Args, Clone, Copy, Default, PartialEq, Eq)]
#[command(next_help_heading = "World")]
pub struct WorldFlags {
    /// A run's code, which stands for all the flags below
    #[arg(long, value_name = "CODE", conflicts_with_all = FLAGS_IN_A_CODE)]
    code: Option<RunCode>,
    /// Within a release, the same seed and flags give the same world [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// An expedition of this many rooms, from 2 to 36 [default: 12]
    #[arg(long, value_name = "N", value_parser = parse_rooms, allow_negative_numbers = true)]
    rooms: Option<usize>,
    /// One theme throughout, or a mix [default: mixed]
    #[arg(long, value_name = "NAME", value_parser = theme_parser())]
    theme: Option<Choice>,
    /// Lower skills leave some monsters out [default: medium]
    #[arg(long, value_name = "SKILL", value_parser = one_of(SkillLevel::ALL, SkillLevel::name))]
    skill: Option<SkillLevel>,
    /// How many monsters there are, and how tough [default: normal]
    #[arg(long, value_name = "AMOUNT", value_parser = one_of(MonsterAmount::ALL, MonsterAmount::name))]
    monsters: Option<MonsterAmount>,
    /// Each region plays its theme's piece, or one from a shuffle [default: theme]
    #[arg(long, value_name = "ORDER", value_parser = one_of(RegionMusicOrder::ALL, RegionMusicOrder::name))]
    playlist: Option<RegionMusicOrder>,
    /// The campaign's whole world: four episodes of two regions
    #[arg(long, conflicts_with = "rooms")]
    campaign: bool,
    /// The campaign's four bosses in turn, with a camp between each two
    #[arg(long, conflicts_with_all = ["rooms", "campaign"])]
    boss_rush: bool,
    /// The trio, which need not have been won [default: usual]
    #[arg(long, value_name = "NAME", value_parser = one_of(Aspect::ALL, Aspect::name))]
    trio: Option<Aspect>,
    /// From 0 to 10, each with a rule of its own. It need not have been opened [default: 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=i64::from(Lunacy::MOST.0)), allow_negative_numbers = true)]
    lunacy: Option<u8>,
    /// A daily's twist, by its place in lunacy.ron, from 0. One that is not there is no twist
    #[arg(long, value_name = "N")]
    twist: Option<u8>,
}

/// None mixes the themes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Choice(Option<Theme>);

impl WorldFlags {
    /// None if no flag was given.
    pub fn asked(self) -> Option<WorldParams> {
        (self != Self::default()).then(|| self.params())
    }

    pub fn has_size(self) -> bool {
        self.campaign || self.boss_rush || self.rooms.is_some() || self.code.is_some()
    }

    pub fn params(self) -> WorldParams {
        if let Some(RunCode(params)) = self.code {
            return params;
        }
        WorldParams {
            seed: self.seed.unwrap_or(0),
            size: if self.campaign {
                WorldSize::Campaign
            } else if self.boss_rush {
                WorldSize::BossRush
            } else {
                self.rooms.map_or(WorldSize::default(), WorldSize::Rooms)
            },
            theme: self.theme.and_then(|choice| choice.0),
            skill: self.skill.unwrap_or_default(),
            monsters: self.monsters.unwrap_or_default(),
            playlist: self.playlist.unwrap_or_default(),
            variant: RunVariant {
                aspect: self.trio.unwrap_or_default(),
                lunacy: Lunacy(self.lunacy.unwrap_or(0)),
                twist: self.twist.map(Twist),
                ..RunVariant::default()
            },
        }
    }
}

/// `12 rooms, mixed, medium, normal monsters`
pub fn describe(params: WorldParams) -> String {
    let size = match params.size {
        WorldSize::Rooms(rooms) => format!("{rooms} rooms, {}", params.theme.map_or(MIXED, Theme::name)),
        WorldSize::Campaign => "the campaign".to_owned(),
        WorldSize::BossRush => "the boss rush".to_owned(),
    };
    let variant: String =
        variant_flags(params.variant).map(|(flag, value)| format!(", {flag} {value}")).collect();
    format!("{size}, {}, {} monsters{variant}", params.skill.name(), params.monsters.name())
}

/// Yields the name and the value of each flag by which `variant` differs from the plain game.
fn variant_flags(variant: RunVariant) -> impl Iterator<Item = (&'static str, String)> {
    let trio = (variant.aspect != Aspect::Usual).then(|| ("trio", variant.aspect.name().to_owned()));
    let lunacy = (variant.lunacy.0 > 0).then(|| ("lunacy", variant.lunacy.0.to_string()));
    [trio, lunacy, variant.twist.map(|twist| ("twist", twist.0.to_string()))].into_iter().flatten()
}

/// Returns the flags that ask for `params`.
pub fn as_flags(params: WorldParams) -> String {
    let WorldParams { seed, size, theme, skill, monsters, .. } = params;
    let size = match size {
        WorldSize::Rooms(rooms) => format!("--rooms {rooms} --theme {}", theme.map_or(MIXED, Theme::name)),
        WorldSize::Campaign => {
            theme.map_or("--campaign".to_owned(), |theme| format!("--campaign --theme {}", theme.name()))
        }
        WorldSize::BossRush => "--boss-rush".to_owned(),
    };
    let variant: String =
        variant_flags(params.variant).map(|(flag, value)| format!(" --{flag} {value}")).collect();
    format!("--seed {seed} {size} --skill {} --monsters {}{variant}", skill.name(), monsters.name())
}

fn parse_rooms(text: &str) -> Result<usize, String> {
    let (fewest, most) = WorldSize::ROOMS.into_inner();
    let rooms = text.parse().ok().filter(|rooms| WorldSize::ROOMS.contains(rooms));
    rooms.ok_or(format!("expected a whole number from {fewest} to {most}"))
}

fn theme_parser() -> impl TypedValueParser<Value = Choice> {
    PossibleValuesParser::new(Theme::ALL.map(Theme::name).into_iter().chain([MIXED]))
        .map(|name| Choice(Theme::ALL.into_iter().find(|theme| theme.name() == name)))
}

pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name))
        .try_map(move |word| all.into_iter().find(|&it| name(it) == word).ok_or("no such value"))
}
