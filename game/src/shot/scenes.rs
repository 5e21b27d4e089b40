//! The scenes that can be shot: where each is, and the keys that lead to it.

use clap::ValueEnum;
use hecatia_client::demo::Build;
use hecatia_engine::input::Key;

use hecatia_sim::content::{Choice, CurioKind, Payer, Term};
use hecatia_sim::hallway::Course;
use hecatia_sim::units::Aspect;
use hecatia_sim::world::{GoalKind, RoomRole};

use super::cards::CardMoment;

/// Where in a world a scene is.
#[derive(Clone, Copy)]
pub enum Spot {
    /// The first room that has this role.
    Room(RoomRole),
    /// The campaign's first fight that has this goal.
    Goal(GoalKind),
    /// The first hallway that passes this test, and is not a lesson.
    Hallway(fn(&Course) -> bool),
    /// The hallway of the campaign that this foe has.
    HallwayOf(&'static str),
    /// The room of the campaign that has this foe.
    Lair(&'static str),
    /// The first rest with a first meeting that has a choice which passes this test.
    Encounter(fn(&Choice) -> bool),
    /// By its place along the authored route.
    Stop(usize),
}

/// A moment of a fight that has to be played for.
#[derive(Clone, Copy)]
pub enum Moment {
    /// The groove is at this level, from 0.
    Groove(usize),
    Trinity,
    /// The busiest frame of a fight with these charms.
    Build(Build),
    /// This trio's rule has just shown what it does.
    Trio(Aspect),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Scene {
    Title,
    HomeBare,
    HomeArrival,
    HomeHalf,
    HomeFull,
    HomeEnding,
    Start,
    Room,
    Pause,
    Won,
    Lost,
    Busy,
    StartRoom,
    Hallway,
    Indoors,
    Ambush,
    HallwayFoe,
    SunQueenAmbush,
    CerberusAmbush,
    FerrygirlAmbush,
    ClownpieceHallway,
    OkinaHallway,
    GreatStoneHallway,
    HisamiHallway,
    Camp,
    WayBack,
    Sky,
    Curio,
    Weary,
    ParadeGround,
    Bower,
    Cloister,
    Treasury,
    Kennel,
    Crypt,
    Sanctum,
    Ferry,
    GoalStanding,
    GoalFleeing,
    GoalWaves,
    GoalEcho,
    GoalPush,
    GoalLantern,
    GoalChorus,
    GoalCollapse,
    TrioChained,
    TrioBrawling,
    TrioOneLife,
    TrioStriding,
    TrioSpotlit,
    Trios,
    Lunacy,
    LunacyStart,
    LunacyRules,
    Puzzle,
    Boss,
    Map,
    Story,
    SettingOut,
    Bickering,
    ShopTalk,
    Retry,
    Talk,
    TrueEnding,
    Garden,
    GardenAccent,
    Clownpiece,
    Okina,
    GreatStone,
    Hisami,
    #[value(name = "clownpiece-1")]
    Clownpiece1,
    #[value(name = "clownpiece-2")]
    Clownpiece2,
    #[value(name = "clownpiece-3")]
    Clownpiece3,
    #[value(name = "clownpiece-4")]
    Clownpiece4,
    #[value(name = "okina-1")]
    Okina1,
    #[value(name = "okina-2")]
    Okina2,
    #[value(name = "okina-3")]
    Okina3,
    #[value(name = "okina-4")]
    Okina4,
    #[value(name = "great-stone-1")]
    GreatStone1,
    #[value(name = "great-stone-2")]
    GreatStone2,
    #[value(name = "great-stone-3")]
    GreatStone3,
    #[value(name = "great-stone-4")]
    GreatStone4,
    #[value(name = "hisami-1")]
    Hisami1,
    #[value(name = "hisami-2")]
    Hisami2,
    #[value(name = "hisami-3")]
    Hisami3,
    #[value(name = "hisami-4")]
    Hisami4,
    #[value(name = "hisami-5")]
    Hisami5,
    CutIn,
    Capture,
    BossFall,
    Boon,
    Meeting,
    Encounter,
    EncounterBody,
    EncounterReply,
    CharmPick,
    CharmSwap,
    Results,
    Defeat,
    Daily,
    CodeEntry,
    History,
    BestScores,
    Ghost,
    GhostHallway,
    RaceResult,
    Cleared,
    Dash,
    Retrace,
    Afflicted,
    Credits,
    Expedition,
    Access,
    Foes,
    Conditions,
    HudHunger,
    HudStress,
    HudStats,
    #[value(name = "bomb-0")]
    Bomb0,
    #[value(name = "bomb-1")]
    Bomb1,
    #[value(name = "bomb-2")]
    Bomb2,
    #[value(name = "bomb-3")]
    Bomb3,
    Blast,
    Pack,
    Sheet,
    Shop,
    Scouted,
    Controls,
    Rhythm,
    Sound,
    MusicRoom,
    Nursery,
    Feats,
    FeatCard,
    FeatCardWide,
    Bestiary,
    Wardrobe,
    OutfitRoom,
    OutfitHallway,
    Buttons,
    Conflict,
    CoOp,
    Calibration,
    MatSetUp,
    ControllerTest,
    DanceMenu,
    #[value(name = "groove-1")]
    Groove1,
    #[value(name = "groove-2")]
    Groove2,
    #[value(name = "groove-3")]
    Groove3,
    #[value(name = "groove-4")]
    Groove4,
    Trinity,
    BuildInferno,
    BuildStorm,
    BuildOrrery,
    BuildGarden,
    BuildPrism,
    BuildBedlam,
    Parade,
    ParadeVersus,
    ParadeResults,
    Browser,
    ChartChooser,
}

impl Scene {
    /// Returns the scene's place, and the beat there that shows it best. With no world asked for, some scenes have none.
    pub fn spot(self, has_world: bool) -> Option<(Spot, f32)> {
        if let Some((boss, _, beat)) = self.card() {
            return Some((Spot::Lair(boss), beat));
        }
        Some(match self {
            Self::StartRoom => (Spot::Room(RoomRole::Start), 5.0),
            Self::Story | Self::Boon => (Spot::Room(RoomRole::Start), 11.0),
            Self::Garden | Self::GardenAccent => (Spot::Room(RoomRole::Garden), 6.0),
            Self::Clownpiece => (Spot::Lair("clownpiece"), 40.0),
            Self::Okina => (Spot::Lair("okina"), 40.0),
            Self::GreatStone => (Spot::Lair("great-stone"), 48.0),
            Self::Hisami => (Spot::Lair("hisami"), 40.0),
            Self::Shop | Self::Scouted => (Spot::Room(RoomRole::Start), 11.0),
            Self::CharmPick => (Spot::Room(RoomRole::Fight), 6.0),
            Self::Camp | Self::Sky | Self::CharmSwap => (Spot::Room(RoomRole::Camp), 7.0),
            Self::WayBack => (Spot::Room(RoomRole::Camp), 14.4),
            Self::Meeting => (Spot::Encounter(|_| true), 2.4),
            Self::Encounter | Self::EncounterReply => (Spot::Encounter(|_| true), 6.0),
            Self::EncounterBody => {
                let hurts_one =
                    |it: &Choice| it.who != Payer::All && matches!(it.terms[..], [Term::Hurt(_), ..]);
                (Spot::Encounter(hurts_one), 6.0)
            }
            Self::GoalStanding => (Spot::Goal(GoalKind::Standing), 14.3),
            Self::GoalFleeing => (Spot::Goal(GoalKind::Fleeing), 18.6),
            Self::GoalWaves => (Spot::Goal(GoalKind::Waves), 12.3),
            Self::GoalEcho => (Spot::Goal(GoalKind::Echo), 9.2),
            Self::GoalPush => (Spot::Goal(GoalKind::Push), 16.5),
            Self::GoalLantern => (Spot::Goal(GoalKind::Lantern), 13.3),
            Self::GoalChorus => (Spot::Goal(GoalKind::Chorus), 15.3),
            Self::GoalCollapse => (Spot::Goal(GoalKind::Collapse), 18.5),
            Self::Lunacy => (Spot::Room(RoomRole::Fight), 30.3),
            Self::LunacyRules => (Spot::Room(RoomRole::Fight), 6.0),
            Self::LunacyStart => (Spot::Room(RoomRole::Start), 12.0),
            Self::Puzzle => (Spot::Room(RoomRole::Puzzle), 6.0),
            Self::Boss => (Spot::Room(RoomRole::Boss), 14.0),
            Self::Cleared | Self::Dash | Self::Afflicted => (Spot::Room(RoomRole::Fight), 6.0),
            Self::Retrace => (Spot::Room(RoomRole::Camp), 11.0),
            Self::Map => (Spot::Room(RoomRole::Boss), 1.0),
            Self::Ambush => (Spot::Hallway(|it| it.hazards.iter().any(|hazard| hazard.is_foe)), 17.4),
            Self::Indoors => (Spot::Hallway(|it| it.is_indoors && it.foe.is_none()), 11.45),
            Self::HallwayFoe => (Spot::Hallway(|it| it.foe.is_some()), 16.45),
            Self::SunQueenAmbush => (Spot::HallwayOf("sun-queen"), 16.45),
            Self::CerberusAmbush => (Spot::HallwayOf("cerberus"), 9.45),
            Self::FerrygirlAmbush => (Spot::HallwayOf("ferrygirl"), 17.45),
            Self::ClownpieceHallway => (Spot::HallwayOf("clownpiece"), 7.35),
            Self::OkinaHallway => (Spot::HallwayOf("okina"), 7.35),
            Self::GreatStoneHallway => (Spot::HallwayOf("great-stone"), 14.35),
            Self::HisamiHallway => (Spot::HallwayOf("hisami"), 7.35),
            Self::Curio => {
                (Spot::Hallway(|it| it.find.is_some_and(|find| find.thing != CurioKind::Meal)), 22.0)
            }
            Self::Hallway if has_world => (Spot::Hallway(|it| !it.is_indoors), 11.45),
            Self::Hallway => (Spot::Stop(8), 11.45),
            Self::Weary => (Spot::Stop(8), 7.4),
            Self::ParadeGround => (Spot::Stop(4), 20.0),
            Self::Bower => (Spot::Stop(6), 14.0),
            Self::Cloister => (Spot::Stop(9), 16.0),
            Self::Treasury => (Spot::Stop(11), 13.0),
            Self::Kennel => (Spot::Stop(13), 14.0),
            Self::Crypt => (Spot::Stop(16), 18.0),
            Self::Sanctum => (Spot::Stop(18), 16.0),
            Self::Ferry => (Spot::Stop(20), 14.0),
            Self::Title
            | Self::HomeBare
            | Self::HomeArrival
            | Self::HomeHalf
            | Self::HomeFull
            | Self::HomeEnding
            | Self::MusicRoom
            | Self::Nursery
            | Self::Credits
            | Self::Expedition
            | Self::Trios
            | Self::Results
            | Self::Defeat
            | Self::Start
            | Self::Won
            | Self::Lost
            | Self::Busy
            | Self::Foes => return None,
            _ => return has_world.then_some((Spot::Room(RoomRole::Fight), 7.3)),
        })
    }

    /// Returns the boss, the moment and the beats after it, if the scene is of a spell card.
    pub fn card(self) -> Option<(&'static str, CardMoment, f32)> {
        use CardMoment::{Broken, Declared, Defeated};
        Some(match self {
            Self::Clownpiece1 => ("clownpiece", Declared(0), 18.5),
            Self::Clownpiece2 => ("clownpiece", Declared(1), 18.5),
            Self::Clownpiece3 => ("clownpiece", Declared(2), 18.5),
            Self::Clownpiece4 => ("clownpiece", Declared(3), 18.5),
            Self::Okina1 => ("okina", Declared(0), 18.5),
            Self::Okina2 => ("okina", Declared(1), 18.5),
            Self::Okina3 => ("okina", Declared(2), 18.5),
            Self::Okina4 => ("okina", Declared(3), 18.5),
            Self::GreatStone1 => ("great-stone", Declared(0), 18.5),
            Self::GreatStone2 => ("great-stone", Declared(1), 18.5),
            Self::GreatStone3 => ("great-stone", Declared(2), 18.5),
            Self::GreatStone4 => ("great-stone", Declared(3), 18.5),
            Self::Hisami1 => ("hisami", Declared(0), 18.5),
            Self::Hisami2 => ("hisami", Declared(1), 18.5),
            Self::Hisami3 => ("hisami", Declared(2), 18.5),
            Self::Hisami4 => ("hisami", Declared(3), 18.5),
            Self::Hisami5 => ("hisami", Declared(4), 18.5),
            Self::CutIn => ("okina", Declared(2), 2.0),
            Self::Capture => ("clownpiece", Broken, 1.0),
            Self::BossFall => ("hisami", Defeated, 5.5),
            _ => return None,
        })
    }

    /// Returns what the scene waits for, if it is a moment of a fight.
    pub fn moment(self) -> Option<Moment> {
        Some(match self {
            Self::Groove1 => Moment::Groove(0),
            Self::Groove2 => Moment::Groove(1),
            Self::Groove3 => Moment::Groove(2),
            Self::Groove4 => Moment::Groove(3),
            Self::Trinity => Moment::Trinity,
            Self::TrioChained => Moment::Trio(Aspect::Chained),
            Self::TrioBrawling => Moment::Trio(Aspect::Brawling),
            Self::TrioOneLife => Moment::Trio(Aspect::OneLife),
            Self::TrioStriding => Moment::Trio(Aspect::Striding),
            Self::TrioSpotlit => Moment::Trio(Aspect::Spotlit),
            Self::BuildInferno => Moment::Build(Build::INFERNO),
            Self::BuildStorm => Moment::Build(Build::STORM),
            Self::BuildOrrery => Moment::Build(Build::ORRERY),
            Self::BuildGarden => Moment::Build(Build::GARDEN),
            Self::BuildPrism => Moment::Build(Build::PRISM),
            Self::BuildBedlam => Moment::Build(Build::BEDLAM),
            _ => return None,
        })
    }

    /// Returns the keys that lead to the scene from play.
    pub fn way_in(self) -> &'static [Key] {
        use Key::{
            ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape, KeyC,
            KeyM, KeyQ, KeyV, KeyW, KeyX, KeyZ, Space, Tab,
        };
        match self {
            Self::Pause => &[Escape],
            Self::Map | Self::Retrace => &[KeyM],
            Self::GardenAccent => &[Up],
            Self::CharmSwap => &[KeyQ, Tab, Tab, Down, Down, Down, Enter, Up, Up, Right],
            Self::MusicRoom => &[Right, Right, Right, Enter, Down, Enter, Down, Enter],
            Self::Credits => &[Right, Right, Right, Enter, Up, Up, Enter],
            Self::Expedition => &[Right, Enter],
            Self::Trios => &[Enter, Down, Enter, Down],
            Self::Access => &[Escape, Up, Up, Enter, Up, Up, Enter],
            Self::Controls => &[Escape, Up, Up, Up, Up, Up, Enter],
            Self::Rhythm => &[Escape, Up, Up, Up, Up, Enter],
            Self::Sound => &[Escape, Up, Up, Up, Enter, Left, Left],
            Self::Buttons => &[Escape, Up, Up, Up, Up, Up, Enter, Enter, Down],
            Self::Conflict => &[Escape, Up, Up, Up, Up, Up, Enter, Enter, Down, Enter, KeyX],
            Self::CoOp => &[Escape, Up, Up, Up, Up, Up, Enter, Down, Enter, KeyW],
            Self::Calibration => &[Escape, Up, Up, Up, Up, Enter, Down, Down, Enter],
            Self::MatSetUp => &[Escape, Up, Up, Up, Up, Up, Enter, Up, Up, Up, Enter],
            Self::ControllerTest => &[Escape, Up, Up, Up, Up, Up, Enter, Up, Up, Enter],
            Self::DanceMenu => &[Escape, Up, Up, Up, Up, Up, Up, Left, Escape, Escape],
            Self::HudHunger => &[Tab],
            Self::HudStress => &[Tab, Tab],
            Self::HudStats => &[Tab, Tab, Tab],
            Self::Bomb0 => &[Space],
            Self::Bomb1 => &[Space, KeyZ],
            Self::Bomb2 => &[Space, KeyZ, KeyC],
            Self::Bomb3 => &[Space, KeyV],
            Self::Blast => &[Space, KeyV, Space],
            Self::Pack => &[KeyQ, Down, Right],
            Self::Sheet => &[KeyQ, Tab, Right, Down, Down, Down, Down, Down, Down, Down, Down, Down, Down],
            Self::Shop => &[KeyQ, Enter, Down, Right],
            _ => &[],
        }
    }
}
