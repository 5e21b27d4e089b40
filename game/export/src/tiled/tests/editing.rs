use hecatia_sim::units::Ground;
use hecatia_sim::world::FoePlacement;

use super::*;

const FLIPPED: usize = 0x8000_0000;

/// The map of a small room, to add layers to.
struct Edit {
    folder: TempDir,
    room: Room,
    text: String,
}

impl Edit {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let room = Room::parse("#######\n#123..#\n#....*#\n#.....#\n#######", &DATA.content).unwrap();
        let text = fs::read_to_string(write(&map_of(&room), folder.path(), "room")).unwrap();
        Self { folder, room, text }
    }

    /// Returns the global id of the first tile whose type begins with `name`.
    fn gid(&self, name: &str) -> usize {
        let find = |file: &str| {
            let tileset = fs::read_to_string(self.folder.path().join(file)).unwrap();
            let number_before = |text: &str| text.rsplit('"').nth(1).unwrap().parse::<usize>().unwrap();
            let id = number_before(tileset.split_once(&format!(" type=\"{name}"))?.0);
            Some(id + number_before(self.text.split_once(&format!(" source=\"{file}"))?.0))
        };
        ["room-ground.tsx", "room-things.tsx", "room-foes.tsx", "room-hazards.tsx"]
            .into_iter()
            .find_map(find)
            .unwrap()
    }

    /// Returns a tile layer with one tile, on 2, 3.
    fn tile(&self, gid: usize, attributes: &str) -> String {
        let cells =
            Vec::from_iter((0..35).map(|at| if at == 23 { gid.to_string() } else { "0".into() })).join(",");
        format!(
            "<layer name='mine' width='7' height='5' {attributes}><data encoding='csv'>{cells}</data></layer>"
        )
    }

    /// Returns an object layer with one object, which is a few pixels off its tile.
    fn object(&self, gid: usize, (x, y): (i32, i32), attributes: &str, properties: &str) -> String {
        let (x, y) = (x * 16 + 5, y * 16 + 11);
        let object = format!("<object gid='{gid}' x='{x}' y='{y}' width='16' height='32' {attributes}>");
        format!(
            "<objectgroup name='mine'>{object}<properties>{properties}</properties></object></objectgroup>"
        )
    }

    fn read(&self, text: &str) -> Result<Room, String> {
        let path = self.folder.path().join("room.tmx");
        fs::write(&path, text).unwrap();
        DATA.read_room(&path).map_err(|error| error.to_string())
    }

    fn with(&self, layers: &str) -> Result<Room, String> {
        self.read(&self.text.replace("</map>", &format!("{layers}</map>")))
    }
}

#[test]
fn what_is_seen_on_a_tile_is_what_plays() {
    let edit = Edit::new();
    let lava = edit.gid("lava");
    let ground = |layers: &str, x| edit.with(layers).unwrap().ground(Tile::new(x, 3));
    assert_eq!(ground(&edit.tile(lava, ""), 2), Ground::Lava);
    assert_eq!(ground(&edit.tile(lava | FLIPPED, ""), 2), Ground::Lava);
    assert_eq!(
        ground(&format!("<group offsetx='16'>{}</group>", edit.tile(lava, "offsetx='16'")), 4),
        Ground::Lava
    );
    let unseen = [
        edit.tile(lava, "visible='0'"),
        format!("<group visible='0'>{}</group>", edit.tile(lava, "")),
        edit.object(edit.gid("stone"), (2, 3), "visible='0'", ""),
        "<objectgroup><object x='20' y='20'><text>To do</text></object></objectgroup><imagelayer/>"
            .to_owned(),
    ];
    for layers in unseen {
        assert_eq!(edit.with(&layers).unwrap(), edit.room, "{layers}");
    }
}

#[test]
fn an_object_stands_on_the_nearest_tile_with_its_own_properties() {
    let edit = Edit::new();
    let properties = "<property name='post' value='pop-up'/><property name='note' value='Boo'/>";
    let foe =
        edit.with(&edit.object(edit.gid("foe thief") | FLIPPED, (3, 3), "", properties)).unwrap().planted[0];
    assert_eq!((foe.tile, foe.post), (Tile::new(3, 3), FoePlacement::PopUp));
    assert_eq!(DATA.content.foe(foe.kind).name, "thief");
    for key in ["type", "class"] {
        let point =
            format!("<objectgroup><object {key}='chest' x='20' y='50'><point/></object></objectgroup>");
        assert_eq!(edit.with(&point).unwrap().chests, [Tile::new(1, 3)]);
    }
}

#[test]
fn a_mistake_names_its_file_its_layer_and_its_tile() {
    let edit = Edit::new();
    let object = |name, tile, attributes| edit.object(edit.gid(name), tile, attributes, "");
    let cases = [
        (object("stone", (0, 2), ""), "tile 0, 2: it is inside a wall"),
        (object("stone", (9, 2), ""), "tile 9, 2: it is outside the room"),
        (object("chest", (5, 2), ""), "tile 5, 2: something else stands here too"),
        (object("hell", (2, 3), ""), "tile 2, 3: Hell can start in only one place"),
        (
            object("stone", (2, 3), "type='foe theif'"),
            "tile 2, 3: `foe theif` is not a piece of a room; the nearest is `foe thief`",
        ),
        (object("stone", (2, 3), "rotation='90'"), "tile 2, 3: it is rotated"),
        (object("stone", (2, 3), "template='a.tx'"), "tile 2, 3: it is made from a template"),
        (object("shackle", (2, 3), ""), "tile 2, 3: a puzzle has three shackles"),
        (object("hazard", (2, 1), "").repeat(200), "tile 2, 1: a room has at most 200 pieces"),
        (object("plate any", (2, 3), ""), "tile 2, 3: it belongs inside the rectangle of a `puzzle`"),
        (object("foe cerberus", (1, 3), ""), "tile 1, 3: a mini boss needs"),
        (object("furniture library c", (5, 3), ""), "tile 5, 3: a wide piece needs"),
        (edit.object(edit.gid("hazard") | FLIPPED, (2, 3), "", ""), "tile 2, 3: it is flipped"),
        (
            edit.object(edit.gid("foe"), (2, 3), "", "<property name='pots' value='guard'/>"),
            "tile 2, 3: `pots` is not one",
        ),
        (edit.tile(edit.gid("stone"), ""), "tile 2, 3: `stone` is not seen where it was stamped"),
        (edit.tile(90_000, ""), "tile 2, 3: tile"),
    ];
    for (layers, cause) in cases {
        let error = edit.with(&layers).unwrap_err();
        assert!(error.contains("room.tmx:") && error.contains(&format!("layer `mine`, {cause}")), "{error}");
    }
}

#[test]
fn a_map_that_is_huge_damaged_or_hostile_is_refused() {
    let edit = Edit::new();
    let attributes = String::from_iter((0..50_000).map(|it| format!(" a{it}=''")));
    let deep = format!("{}{}</map>", "<group>".repeat(50_000), "</group>".repeat(50_000));
    let cases = [
        ("width=\"7\"", "width=\"60000\"", "a room is from 1 to 25 by 12"),
        (
            "\"ground\" width=\"7\" height=\"5\"",
            "\"ground\" width=\"60000\" height=\"60000\"",
            "far more cells",
        ),
        (
            "\"ground\" width=\"7\"",
            "\"ground\" width=\"8\"",
            "layer `ground`: it is 8 tiles by 5, but lists only 35",
        ),
        ("\"csv\"", "\"base64\"", "its tiles are damaged"),
        ("orthogonal", "isometric", "not `isometric`"),
        ("room-things.tsx", "gone.tsx", "gone.tsx: cannot read it"),
        ("room-things.tsx", ".", "it is not a plain file"),
        ("room-things.tsx", "room.tmx", "it is not a tileset"),
        ("<map ", "<!DOCTYPE map [<!ENTITY a 'b'>]><map ", "an XML entity"),
        ("<map ", &format!("<map{attributes} "), "too many attributes"),
        ("</map>", &deep, "nested too deep"),
        ("</map>", &" ".repeat(5 << 20), "over the limit"),
        ("</map>", "", "its XML is damaged"),
        ("\"skin\" value=\"\"", "\"skin\" value=\"castel\"", "property `skin`: `castel` is not a skin"),
        ("\"goal\"", "\"gaol\"", "the nearest is `goal`"),
        ("name=\"things\"", "name=\"things\" visible=\"0\"", "no layer that is shown has Hell"),
    ];
    for (old, new, cause) in cases {
        let error = edit.read(&edit.text.replacen(old, new, 1)).unwrap_err();
        assert!(error.contains("room.tmx") && error.contains(cause), "{cause}: {error}");
    }
}
