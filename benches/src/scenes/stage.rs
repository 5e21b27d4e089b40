use hecatia_engine::draw::stage::{
    Depth, Fog, HALLWAY_WIDTH, Lamp, Part, Placement, Puppet, ROOM_WIDTH, Scenery, Stage,
};
use hecatia_engine::draw::{Batch, Color};
use hecatia_engine::vec2;

use super::Scene;
use crate::Error;

const HEROINES: [&str; 3] = ["stage/puppets/hell", "stage/puppets/earth", "stage/puppets/moon"];
/// A step a beat, at 120 beats a minute.
const PIXELS_A_FRAME: f32 = 133.0 / 30.0;
/// The stretch of the wall that the puppets spread over.
const FILE_LENGTH: f32 = 800.0;
const LAMP_SPACING: usize = 400;

/// A hallway of the ruins with every layer, tilt, fog and lamps. Every part of every puppet moves.
pub struct Hallway {
    stage: Stage,
    puppets: Vec<(Puppet, Vec<Part>)>,
    count: usize,
    frame: u32,
}

impl Hallway {
    pub fn new() -> Result<Self, Error> {
        let bytes = |path: &str| hecatia_assets::file(path).unwrap_or_default();
        let is_a_layer =
            |path: &String| path.strip_prefix("baked/stage/ruins/").is_some_and(|name| !name.contains('/'));
        let paths: Vec<_> = hecatia_assets::paths().filter(is_a_layer).collect();
        let files = paths.iter().map(|path| (path.as_str(), bytes(path)));
        let mut stage = Stage::new(Scenery::from_files(files)?.hallway(0));
        stage.lighting.ambient = Color::hex(0x9d97b3);
        stage.lighting.fog = Fog::new(Color::hex(0x585076), 0.2);
        let load = |name| {
            let [rig, png] = ["rig", "png"].map(|ending| bytes(&format!("baked/{name}.{ending}")));
            let puppet = Puppet::from_files(name, rig, png)?;
            let parts = puppet.parts().map(|(_, part)| part).collect();
            Ok((puppet, parts))
        };
        let puppets = HEROINES.into_iter().map(load).collect::<Result<_, Error>>()?;
        Ok(Self { stage, puppets, count: 0, frame: 0 })
    }
}

impl Scene for Hallway {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.count = count;
        self.frame = 0;
        Ok(())
    }

    fn advance(&mut self) {
        self.frame += 1;
        let stage = &mut self.stage;
        let time = self.frame as f32 / 60.0;
        stage.camera.x = ROOM_WIDTH / 2.0 + self.frame as f32 * PIXELS_A_FRAME % (HALLWAY_WIDTH - ROOM_WIDTH);
        stage.camera.tilt = time.sin() * 0.5;
        stage.clear();
        for x in (0..HALLWAY_WIDTH as usize).step_by(LAMP_SPACING) {
            let flame = stage.camera.project(x as f32, Depth::WALL) - vec2(0.0, 250.0);
            stage.push_lamp(Lamp::new(flame, 350.0, Color::hex(0xff9f2e)).strength(0.7));
        }
        for index in 0..self.count {
            let (puppet, parts) = &mut self.puppets[index % HEROINES.len()];
            for (nth, &part) in parts.iter().enumerate() {
                puppet[part].rotation = (time * 6.0 + (index + nth) as f32).sin() * 0.06;
            }
            let x = stage.camera.x + ((index as f32 + 0.5) / self.count as f32 - 0.5) * FILE_LENGTH;
            stage.push_puppet(puppet, Placement::at(stage.camera.project(x, Depth::AVATARS)));
        }
    }

    fn batches<'a>(&'a self, _: &mut dyn FnMut(&'a Batch)) {}

    fn stage(&self) -> Option<&Stage> {
        Some(&self.stage)
    }
}
