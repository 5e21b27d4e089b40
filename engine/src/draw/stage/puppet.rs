use std::ops::{Index, IndexMut};
use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2};

use super::rig::Rig;
use super::{Figure, Picture, Placement};
use crate::Error;
use crate::draw::Image;

/// The longest side of a picture of parts. The renderer's cache must hold it beside a set and other puppets.
const MAX_SHEET: u32 = 2048;

/// A figure made of parts that hang from each other, and their present pose.
///
/// Index it by a [`Part`] to pose that part. Clones share their picture, and each has its own pose.
#[derive(Clone, Debug)]
pub struct Puppet {
    sheet: Picture,
    rig: Arc<Rig>,
    poses: Vec<Pose>,
}

/// One part of a [`Puppet`] and of its clones. Using it on another puppet may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(usize);

/// How far a part is from where it was drawn. Whatever hangs from it follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Radians clockwise about its pivot.
    pub rotation: f32,
    /// Pixels, along its parent's axes.
    pub offset: Vec2,
    /// A stretch about its pivot.
    pub scale: Vec2,
    /// Whether it is drawn. At rest, a rig's hidden parts are not.
    pub is_visible: bool,
}

impl Puppet {
    /// A puppet at rest, from a rig file and the PNG of its parts. Errors call it `name`.
    ///
    /// One that is larger than its kind allows is refused, as is a PNG of more than 2,048 px a side.
    pub fn from_files(name: &str, rig: &[u8], png: &[u8]) -> Result<Self, Error> {
        Self::from_image(name, &String::from_utf8_lossy(rig), &decode_sheet(name, png)?)
    }

    /// Loads a puppet from the rig file at `path` and the PNG of the same name beside it.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = |path: &Path| std::fs::read(path).map_err(|error| Error::unreadable(path, error));
        let (path, png) = (path.as_ref(), path.as_ref().with_extension("png"));
        let rig = read(path)?;
        let sheet = decode_sheet(&png.display().to_string(), &read(&png)?)?;
        Self::from_image(&path.display().to_string(), &String::from_utf8_lossy(&rig), &sheet)
    }

    /// Makes a puppet from a rig file's text and a picture of its parts.
    pub fn from_image(name: &str, rig: &str, sheet: &Image) -> Result<Self, Error> {
        check_sheet(name, sheet)?;
        let rig = Rig::parse(rig, sheet.size())
            .map_err(|(line, cause)| Error::in_file(format_args!("{name}:{line}"), cause))?;
        let mut puppet =
            Self { sheet: Picture::new(sheet, Vec2::ZERO), rig: Arc::new(rig), poses: Vec::new() };
        puppet.rest();
        Ok(puppet)
    }

    /// Returns its width and height at rest.
    pub fn size(&self) -> UVec2 {
        self.rig.size
    }

    /// Returns the part called `name`.
    pub fn part(&self, name: &str) -> Option<Part> {
        self.rig.find(name).map(Part)
    }

    /// Returns every part with its name, from the back to the front.
    pub fn parts(&self) -> impl Iterator<Item = (&str, Part)> {
        self.rig.bones.iter().enumerate().map(|(index, bone)| (bone.name.as_str(), Part(index)))
    }

    /// Puts every part back as it was drawn.
    pub fn rest(&mut self) {
        let pose = |is_visible| Pose { rotation: 0.0, offset: Vec2::ZERO, scale: Vec2::ONE, is_visible };
        self.poses.clear();
        self.poses.extend(self.rig.bones.iter().map(|bone| pose(!bone.is_hidden)));
    }

    /// Returns where the pivot of `part` is now: to put a lamp in a hand, or a spark on a blade.
    pub fn pivot(&self, part: Part, placement: Placement) -> Vec2 {
        (self.placed(placement) * self.posed(part.0)).transform_point2(self.rig.bones[part.0].pivot)
    }

    pub(super) fn figures(&self, placement: Placement) -> impl Iterator<Item = Figure> {
        let placed = self.placed(placement);
        let is_shown = |index| self.rig.chain(index).all(|link| self.poses[link].is_visible);
        let bones = self.rig.bones.iter().enumerate();
        bones.filter(move |(index, _)| is_shown(*index)).map(move |(index, bone)| Figure {
            picture: self.sheet.clone(),
            corner: bone.from,
            size: bone.size,
            transform: placed * self.posed(index) * Affine2::from_translation(bone.at.as_vec2()),
            placement,
        })
    }

    fn placed(&self, placement: Placement) -> Affine2 {
        placement.transform() * Affine2::from_translation(-self.rig.anchor)
    }

    /// Returns where a part's own pose, and those above it, take the points of the puppet at rest.
    fn posed(&self, index: usize) -> Affine2 {
        self.rig.chain(index).fold(Affine2::IDENTITY, |below, link| {
            let pose = self.poses[link];
            let pivot = self.rig.bones[link].pivot;
            Affine2::from_scale_angle_translation(pose.scale, pose.rotation, pivot + pose.offset)
                * Affine2::from_translation(-pivot)
                * below
        })
    }
}

fn decode_sheet(name: &str, png: &[u8]) -> Result<Image, Error> {
    let sheet = Image::from_png(png).map_err(|error| Error::in_file(name, error))?;
    check_sheet(name, &sheet).map(|()| sheet)
}

fn check_sheet(name: &str, sheet: &Image) -> Result<(), Error> {
    let UVec2 { x, y } = sheet.size();
    if x.max(y) > MAX_SHEET {
        let cause = format!("a picture of parts is at most {MAX_SHEET} px a side, not {x} × {y}");
        return Err(Error::in_file(name, cause));
    }
    Ok(())
}

impl Index<Part> for Puppet {
    type Output = Pose;

    fn index(&self, part: Part) -> &Pose {
        &self.poses[part.0]
    }
}

impl IndexMut<Part> for Puppet {
    fn index_mut(&mut self, part: Part) -> &mut Pose {
        &mut self.poses[part.0]
    }
}
