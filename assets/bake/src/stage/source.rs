//! One SVG of the stage, and the files that are baked from it.

use std::error::Error;
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use fnv::FnvHasher;
use hecatia_engine::draw::stage::{Layer, Puppet};

use super::{encode, floor, puppet};
use crate::{at, on_line, svg};

/// Raise this when the same source starts to bake to something else.
const RECIPE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Puppet,
    Floor,
    Backdrop,
    /// A layer of the wall. The last one becomes a JPG if it is opaque.
    Wall {
        is_last: bool,
    },
}

pub struct Source {
    pub path: PathBuf,
    /// Where its baked files go, without an extension.
    pub target: PathBuf,
    pub kind: Kind,
    /// The SVG, with its folder's motifs inserted.
    pub text: String,
}

impl Kind {
    /// `siblings` are the names of the sources in the same folder.
    pub fn of(folder: &Path, name: &str, siblings: &[String]) -> Self {
        let layer = |name: &str| match name.starts_with("side-") {
            true => Some(Layer::Front),
            false => Layer::ALL.iter().copied().find(|layer| name.starts_with(layer.name())),
        };
        match layer(name) {
            _ if folder.ends_with("puppets") || folder.ends_with("props") => Self::Puppet,
            _ if name == "start" => Self::Backdrop,
            Some(Layer::Backdrop) => Self::Backdrop,
            Some(Layer::Floor) => Self::Floor,
            own => Self::Wall {
                is_last: siblings.iter().filter_map(|name| layer(name)).all(|other| Some(other) >= own),
            },
        }
    }
}

impl Source {
    /// Returns the baked files of this source that exist.
    pub fn baked_files(&self) -> Vec<PathBuf> {
        ["png", "jpg", "rig"]
            .map(|extension| self.file(extension))
            .into_iter()
            .filter(|path| path.exists())
            .collect()
    }

    pub fn is_baked(&self) -> bool {
        let files = self.baked_files();
        let stamp = self.stamp();
        let is_stamped = |path| {
            fs::read(path)
                .is_ok_and(|bytes| bytes.windows(stamp.len()).any(|found| found == stamp.as_bytes()))
        };
        files.len() == 1 + usize::from(self.kind == Kind::Puppet) && files.iter().all(is_stamped)
    }

    pub fn bake(&self) -> Result<(), String> {
        let files = if self.kind == Kind::Puppet { self.puppet()? } else { vec![self.layer()?] };
        for old in self.baked_files() {
            fs::remove_file(&old).map_err(|error| at(&old, error))?;
        }
        let folder = self.target.with_file_name("");
        fs::create_dir_all(&folder).map_err(|error| at(&folder, error))?;
        files.iter().try_for_each(|(path, bytes)| fs::write(path, bytes).map_err(|error| at(path, error)))
    }

    fn puppet(&self) -> Result<Vec<(PathBuf, Vec<u8>)>, String> {
        let (rig, sheet) = puppet::cut(&self.text).map_err(|fault| on_line(&self.path, fault))?;
        Puppet::from_image("its rig", &rig, &sheet).map_err(|error| at(&self.path, error))?;
        let rig = format!("# {}\n{rig}", self.stamp()).into_bytes();
        Ok(vec![(self.file("rig"), rig), self.encoded("png", encode::png(&sheet, &self.stamp()))?])
    }

    fn layer(&self) -> Result<(PathBuf, Vec<u8>), String> {
        let image = svg::rasterize(&self.text).map_err(|fault| on_line(&self.path, fault))?;
        // Shapes that abut leave a hairline that is not quite opaque.
        let is_opaque = |least| image.pixels().iter().all(|color| color.a >= least);
        match self.kind {
            Kind::Floor if image.size() != floor::FLAT => Err(at(&self.path, "a flat floor is 400 × 600")),
            Kind::Floor => self.encoded("png", encode::png(&floor::warp(&image), &self.stamp())),
            Kind::Backdrop if !is_opaque(128) => Err(at(&self.path, "a backdrop must be opaque")),
            Kind::Backdrop => self.encoded("jpg", encode::jpg(&image, &self.stamp())),
            Kind::Wall { is_last: true } if is_opaque(128) => {
                self.encoded("jpg", encode::jpg(&image, &self.stamp()))
            }
            _ => self.encoded("png", encode::png(&image, &self.stamp())),
        }
    }

    fn encoded(
        &self,
        extension: &str,
        bytes: Result<Vec<u8>, Box<dyn Error>>,
    ) -> Result<(PathBuf, Vec<u8>), String> {
        Ok((self.file(extension), bytes.map_err(|error| at(&self.path, error))?))
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.target.with_added_extension(extension)
    }

    /// An FNV-1a hash of everything that the baked files depend on. Each of them holds it.
    fn stamp(&self) -> String {
        let mut hasher = FnvHasher::default();
        hasher.write(format!("{RECIPE} {:?} {}", self.kind, self.text).as_bytes());
        format!("Baked from source {:016x}", hasher.finish())
    }
}
