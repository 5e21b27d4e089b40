//! Each theme's hazard is met in that theme, and often.

use super::{DATA, worlds};
use hecatia_sim::world::{RoomRole, Theme};

#[test]
fn a_third_or_more_of_each_themes_fights_have_its_own_hazard() {
    for theme in Theme::ALL {
        let own = DATA.hazards.iter().find(|recipe| recipe.theme == theme).unwrap().kind;
        let rooms = worlds().flat_map(|world| &world.rooms);
        let fights = rooms.filter(|room| room.theme == theme && room.role == RoomRole::Fight);
        let hazards = Vec::from_iter(fights.map(|room| &room.room.as_ref().unwrap().hazards));
        assert!(hazards.iter().copied().flatten().all(|hazard| hazard.kind == own), "{theme:?}");
        let with_one = hazards.iter().filter(|it| !it.is_empty()).count();
        assert!(3 * with_one >= hazards.len(), "{theme:?}: {with_one} of {}", hazards.len());
    }
}
