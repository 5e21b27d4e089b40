use std::path::Path;

use super::layer::Role;
use super::{Layer, Picture, Set, layout};
use crate::Error;
use crate::draw::Image;
use crate::draw::hash::hash;

const HALLWAY_TILES: usize = 4;
const MOST_TILES: usize = 1024;

/// The pictures of one theme, from which rooms and hallways are laid out. Any layer may be missing.
///
/// A file's name, without its folder and extension, says what it is:
///
/// | Name | Size | Is |
/// |---|---|---|
/// | `backdrop…` | 562 × 192 | A backdrop; the seed chooses among several |
/// | `start` | 562 × 192 | The start room's backdrop |
/// | `far`, `near` | 362 × 240, 408 × 320 | A mid layer, which must tile |
/// | `front-LEFT-RIGHT-NAME` | 1064 × 480 | A front tile with the borders LEFT and RIGHT |
/// | `side-left-BORDER`, `side-right-BORDER` | 86 × 480 | The strip that ends a wall at that border |
/// | `floor` | 400 × 100 | A trapezoid, 278 wide at the top |
///
/// Decoding a theme takes longer than a frame, so load it beforehand or on another thread.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// By name, so that a layout does not depend on the order of loading.
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    file: String,
    stem: String,
    role: Role,
    picture: Picture,
}

impl Scenery {
    /// Loads files, each a name and its bytes. An error names the file.
    ///
    /// A picture that is opaque and has no layer behind it must be a JPG, and all others PNGs.
    pub fn from_files<N: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Self, Error> {
        let mut decoded = Vec::new();
        for (name, bytes) in files {
            let name = name.as_ref().to_owned();
            let bytes = bytes.as_ref();
            let is_jpg = bytes.starts_with(&[0xff, 0xd8]);
            let image = if is_jpg { Image::from_jpg(bytes) } else { Image::from_png(bytes) };
            let image = image.map_err(|error| Error::in_file(&name, error))?;
            let is_opaque = image.pixels().iter().all(|color| color.a == 255);
            decoded.push((Piece::new(&name, &image)?, is_jpg, is_opaque));
        }
        for (piece, is_jpg, is_opaque) in &decoded {
            piece.check_format(*is_jpg, *is_opaque, decoded.iter().map(|(other, ..)| other))?;
        }
        Self::of(decoded.into_iter().map(|(piece, ..)| piece).collect())
    }

    /// Loads every PNG and JPG in `folder`, as [`Scenery::from_files`] does.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let mut files = Vec::new();
        let unreadable = |path: &Path, error| Error::in_file(path.display(), error);
        for entry in std::fs::read_dir(folder).map_err(|error| unreadable(folder, error))? {
            let path = entry.map_err(|error| unreadable(folder, error))?.path();
            let extension = path.extension().unwrap_or_default();
            if ["png", "jpg", "jpeg"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
                let bytes = std::fs::read(&path).map_err(|error| unreadable(&path, error))?;
                files.push((path.display().to_string(), bytes));
            }
        }
        if files.is_empty() {
            return Err(Error::in_file(folder.display(), "it holds no PNG or JPG"));
        }
        Self::from_files(files)
    }

    /// Makes a scenery from pictures in memory, as [`Scenery::from_files`] does from files.
    pub fn from_images<N: AsRef<str>>(images: impl IntoIterator<Item = (N, Image)>) -> Result<Self, Error> {
        let pieces = images.into_iter().map(|(name, image)| Piece::new(name.as_ref(), &image));
        Self::of(pieces.collect::<Result<_, _>>()?)
    }

    /// Returns the same scenery with only the files whose names, without folder or extension, are `kept`: to save a
    /// tile for one room, say. It shares their pictures, and fails if no wall can be made.
    pub fn keeping(&self, mut kept: impl FnMut(&str) -> bool) -> Result<Self, Error> {
        Self::of(self.pieces.iter().filter(|piece| kept(&piece.stem)).cloned().collect())
    }

    /// A room of one front tile, chosen by `seed`.
    pub fn room(&self, seed: u64) -> Set {
        self.lay_out(1, seed)
    }

    /// A hallway of four front tiles whose borders match, chosen by `seed`. All four differ if
    /// they can, and otherwise neighbours do.
    pub fn hallway(&self, seed: u64) -> Set {
        self.lay_out(HALLWAY_TILES, seed)
    }

    /// A wall that is at least `width` long, up to 1,024 tiles. It has no front if no tiles join to that number.
    pub fn avenue(&self, width: f32, seed: u64) -> Set {
        let tiles = (width / Layer::Front.file_size().x as f32).ceil() as usize;
        self.lay_out(tiles.clamp(HALLWAY_TILES, MOST_TILES), seed)
    }

    /// A room with a floor, and no wall but a backdrop: `start`, if there is one.
    pub fn start_room(&self) -> Set {
        let mut set = self.room(0).without(Layer::Front).without(Layer::Near).without(Layer::Far);
        if let Some(start) = self.pieces.iter().find(|piece| piece.role == Role::Start) {
            set.layers[Layer::Backdrop as usize] = Some(start.picture.clone());
        }
        set
    }

    fn of(mut pieces: Vec<Piece>) -> Result<Self, Error> {
        pieces.sort_by(|a, b| a.stem.cmp(&b.stem));
        if let Some([first, second]) = pieces.array_windows().find(|[a, b]| a.stem == b.stem) {
            return Err(Error::in_file(&second.file, format_args!("{} has the same name", first.file)));
        }
        let scenery = Self { pieces };
        let Some(front) = scenery.pieces.iter().find(|piece| piece.role.layer() == Layer::Front) else {
            return Ok(scenery);
        };
        for (tiles, what) in [(1, "one front tile"), (HALLWAY_TILES, "four front tiles")] {
            if !scenery.lay_out(tiles, 0).has(Layer::Front) {
                let cause = format!("no side-left, {what} and side-right have borders that match");
                return Err(Error::in_file(&front.file, cause));
            }
        }
        Ok(scenery)
    }

    fn lay_out(&self, tiles: usize, seed: u64) -> Set {
        let layers = std::array::from_fn(|index| {
            let layer = Layer::ALL[index];
            let choices = (0..).zip(&self.pieces).filter(|(_, piece)| piece.role == Role::Whole(layer));
            choices.min_by_key(|(index, _)| hash(seed, -1, *index)).map(|(_, piece)| piece.picture.clone())
        });
        let roles: Vec<_> = self.pieces.iter().map(|piece| &piece.role).collect();
        let chosen = layout::wall(&roles, tiles, seed).into_iter().flatten().map(|index| &self.pieces[index]);
        let wall = chosen.map(|piece| (piece.stem.clone(), piece.picture.clone())).collect();
        Set { width: Set::width_of(tiles), layers, wall }
    }
}

impl Piece {
    fn new(file: &str, image: &Image) -> Result<Self, Error> {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let role = Role::of(&stem).map_err(|cause| Error::in_file(file, cause))?;
        let picture = role.prepare(image).map_err(|cause| Error::in_file(file, cause))?;
        Ok(Self { file: file.to_owned(), stem, role, picture })
    }

    fn check_format<'a>(
        &self,
        is_jpg: bool,
        is_opaque: bool,
        mut all: impl Iterator<Item = &'a Self>,
    ) -> Result<(), Error> {
        let layer = self.role.layer();
        let behind = all.find(|other| other.role != Role::Start && other.role.layer() < layer);
        let cause = match (layer, is_jpg, behind) {
            (Layer::Floor, true, _) => "the floor must be a PNG, not a JPG".to_owned(),
            (Layer::Floor, ..) => return Ok(()),
            (_, true, Some(behind)) => format!("it must be a PNG, since a JPG would hide {}", behind.file),
            (_, false, None) if is_opaque || layer == Layer::Backdrop => {
                "it is the last layer, so it must be a JPG, not a PNG".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::in_file(&self.file, cause))
    }
}
