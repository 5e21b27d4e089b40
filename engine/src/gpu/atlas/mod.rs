//! Keeps an atlas on the GPU as it changes: its pages as one texture, and a table of where each frame is.

mod layout;
pub mod texels;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, uvec3};
use wgpu::{BufferUsages, FilterMode, TextureUsages, TextureViewDimension};

use super::bindings::Bindings;
use super::device::Gpu;
use crate::Error;
use crate::draw::{Image, Picture, Pictures};
pub use layout::Room;
use layout::{Layout, Limits};
use texels::{Sheet, bordered, levels_size};

/// The share of a new atlas's area that is left for mipmaps and later frames. One that has filled up doubles.
const FIRST_SPARE: f64 = 0.15;

const BAND_ROWS: u32 = 256;

type Paint = fn(&mut Sheet, UVec2, &Image);

/// A frame as the shader reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct TableEntry {
    ink: [[u16; 2]; 2],
    anchor: [f32; 2],
    corner: [u16; 2],
    size: [u16; 2],
    levels_corner: [u16; 2],
    pages: [u16; 2],
}

/// Where a frame is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub picture: Option<Room>,
    pub levels: Option<Room>,
    wants_levels: bool,
}

pub struct AtlasTexture {
    /// Changes whenever a frame's texels do.
    pub version: u64,
    /// Counts the times that a frame has moved, which loses what was drawn on it.
    pub moves: u64,
    pub placements: Vec<Placement>,
    format: wgpu::TextureFormat,
    /// Whether the shader can read nothing but an array of pages.
    needs_array: bool,
    /// The version of the pictures that are here.
    seen: u64,
    lacks_levels: bool,
    pages: Option<Pages>,
}

struct Pages {
    layout: Layout,
    texture: wgpu::Texture,
    table: wgpu::Buffer,
    /// With the nearest sampler, and with the bilinear one.
    groups: [wgpu::BindGroup; 2],
}

impl AtlasTexture {
    /// It is empty until its first update.
    pub fn new(format: wgpu::TextureFormat, needs_array: bool) -> Self {
        let placements = Vec::new();
        Self {
            version: 0,
            moves: 0,
            placements,
            format,
            needs_array,
            seen: 0,
            lacks_levels: false,
            pages: None,
        }
    }

    pub fn side(&self) -> u32 {
        self.pages.as_ref().map_or(1, |pages| pages.layout.side)
    }

    pub fn is_array(&self) -> bool {
        self.needs_array || self.pages.as_ref().is_some_and(|pages| pages.layout.pages() > 1)
    }

    pub fn group(&self, filter: FilterMode) -> Option<&wgpu::BindGroup> {
        Some(&self.pages.as_ref()?.groups[usize::from(filter == FilterMode::Linear)])
    }

    /// Returns a view to draw on.
    pub fn page(&self, page: u32) -> Option<wgpu::TextureView> {
        Some(self.pages.as_ref()?.texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            base_array_layer: page,
            array_layer_count: Some(1),
            ..Default::default()
        }))
    }

    /// Has the next update make the mipmaps of the frame at `index`.
    #[inline]
    pub fn want_levels(&mut self, index: usize) {
        if self.placements.len() <= index {
            self.placements.resize(index + 1, Placement::default());
        }
        self.lacks_levels |= !std::mem::replace(&mut self.placements[index].wants_levels, true);
    }

    /// Sends what has changed since the last update, and returns how many bytes that was.
    pub fn update(&mut self, gpu: &Gpu, bindings: &Bindings, pictures: &Pictures) -> Result<u64, Error> {
        if self.seen == pictures.version && !self.lacks_levels {
            return Ok(0);
        }
        self.placements.resize(pictures.entries.len(), Placement::default());
        let bytes = match self.patch(gpu, pictures) {
            Some(bytes) => bytes,
            None => self.repack(gpu, bindings, pictures)?,
        };
        self.seen = pictures.version;
        self.lacks_levels = false;
        self.version += 1;
        gpu.check().map(|()| bytes)
    }

    /// Sends the changed frames to the present pages. Returns `None` if they do not fit.
    fn patch(&mut self, gpu: &Gpu, pictures: &Pictures) -> Option<u64> {
        let Pages { layout, texture, table, .. } = self.pages.as_mut()?;
        if (pictures.entries.len() * size_of::<TableEntry>()) as u64 >= table.size() {
            return None;
        }
        let mut bytes = 0;
        for (index, (entry, placement)) in pictures.entries.iter().zip(&mut self.placements).enumerate() {
            let is_changed = entry.version > self.seen;
            let lacks_levels = placement.levels.is_none()
                && entry.picture.as_ref().is_some_and(|it| placement.needs_levels(it));
            if !is_changed && !lacks_levels {
                continue;
            }
            if is_changed {
                for room in [placement.picture.take(), placement.levels.take()].into_iter().flatten() {
                    layout.free(room);
                }
                placement.wants_levels &= entry.picture.is_some();
            }
            if let Some(picture) = &entry.picture {
                let mut send = |size, paint: Paint| {
                    let room = layout.allocate(size)?;
                    let mut sheet = Sheet::new(0, size, self.format);
                    match &picture.image {
                        Some(image) => paint(&mut sheet, UVec2::ZERO, image),
                        None => self.moves += 1,
                    }
                    bytes += gpu.write_texture(texture, room.corner.extend(room.page), size, &sheet.texels);
                    Some(room)
                };
                if is_changed {
                    placement.picture = Some(send(bordered(picture.size), Sheet::paint)?);
                }
                if placement.needs_levels(picture) {
                    placement.levels = Some(send(levels_size(picture.size), Sheet::paint_levels)?);
                }
            }
            let offset = (index * size_of::<TableEntry>()) as u64;
            gpu.queue.write_buffer(
                table,
                offset,
                bytemuck::bytes_of(&placement.entry(entry.picture.as_ref())),
            );
        }
        Some(bytes)
    }

    /// Lays every frame out anew, on pages that have room to spare.
    fn repack(&mut self, gpu: &Gpu, bindings: &Bindings, pictures: &Pictures) -> Result<u64, Error> {
        let spare = if self.pages.take().is_some() { 1.0 } else { FIRST_SPARE };
        let all = || pictures.entries.iter().map(|entry| entry.picture.as_ref());
        let mut sizes = Vec::new();
        for (picture, placement) in
            all().zip(&self.placements).filter_map(|(it, placement)| Some((it?, placement)))
        {
            sizes.push(bordered(picture.size));
            sizes.extend(placement.needs_levels(picture).then(|| levels_size(picture.size)));
        }
        let limits = gpu.device.limits();
        let limits = Limits {
            side: limits.max_texture_dimension_2d.min(16384),
            pages: limits.max_texture_array_layers,
        };
        let (layout, rooms) = Layout::pack(&sizes, spare, limits)?;
        let mut rooms = rooms.into_iter();
        for (picture, placement) in all().zip(&mut self.placements) {
            placement.picture = picture.and_then(|_| rooms.next());
            placement.levels = picture.filter(|it| placement.needs_levels(it)).and_then(|_| rooms.next());
        }

        let is_array = self.needs_array || layout.pages() > 1;
        let usage =
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT;
        let view = gpu.texture(
            "atlas",
            uvec3(layout.side, layout.side, layout.pages()),
            self.format,
            usage,
            is_array,
        );
        let bytes = self.send_all(gpu, view.texture(), pictures)?;

        let entries: Vec<_> =
            all().zip(&self.placements).map(|(picture, placement)| placement.entry(picture)).collect();
        let entries: &[u8] = bytemuck::cast_slice(&entries);
        let table = gpu.buffer(
            "frames",
            entries.len() as u64 * 2 + (64 << 10),
            BufferUsages::STORAGE | BufferUsages::COPY_DST,
        );
        gpu.queue.write_buffer(&table, 0, entries);
        let groups = [FilterMode::Nearest, FilterMode::Linear]
            .map(|filter| bindings.bind_atlas(&table, &view, is_array, filter));
        self.pages = Some(Pages { layout, texture: view.texture().clone(), table, groups });
        self.moves += 1;
        Ok(bytes + entries.len() as u64)
    }

    /// Fills a new texture a band at a time, so that no second copy of a whole page is ever in memory.
    fn send_all(&self, gpu: &Gpu, texture: &wgpu::Texture, pictures: &Pictures) -> Result<u64, Error> {
        let mut parts: Vec<(Room, UVec2, Paint, &Image)> = Vec::new();
        for (entry, placement) in pictures.entries.iter().zip(&self.placements) {
            if let Some(image) = entry.picture.as_ref().and_then(|picture| picture.image.as_ref()) {
                parts.extend(
                    placement
                        .picture
                        .map(|room| (room, bordered(image.size()), Sheet::paint as Paint, image)),
                );
                parts.extend(
                    placement
                        .levels
                        .map(|room| (room, levels_size(image.size()), Sheet::paint_levels as Paint, image)),
                );
            }
        }
        let mut bytes = 0;
        for page in 0..texture.depth_or_array_layers() {
            for top in (0..texture.height()).step_by(BAND_ROWS as usize) {
                let here = parts.iter().filter(|(room, size, ..)| {
                    room.page == page && room.corner.y < top + BAND_ROWS && room.corner.y + size.y > top
                });
                let Some(end) = here.clone().map(|(room, size, ..)| room.corner + *size).reduce(UVec2::max)
                else {
                    continue;
                };
                let mut sheet = Sheet::new(top, end.with_y((end.y - top).min(BAND_ROWS)), self.format);
                for (room, _, paint, image) in here {
                    paint(&mut sheet, room.corner, image);
                }
                bytes += gpu.write_texture(texture, uvec3(0, top, page), sheet.size, &sheet.texels);
                gpu.wait(gpu.queue.submit([]))?;
            }
        }
        Ok(bytes)
    }
}

impl Placement {
    fn needs_levels(&self, picture: &Picture) -> bool {
        self.wants_levels && picture.size != UVec2::ONE
    }

    fn entry(&self, picture: Option<&Picture>) -> TableEntry {
        let Some((picture, room)) = picture.zip(self.picture) else { return TableEntry::zeroed() };
        let inside = |room: Room| (room.corner + 1).as_u16vec2().into();
        let ink = picture.image.as_ref().map_or([UVec2::ZERO, picture.size], texels::ink);
        TableEntry {
            ink: ink.map(|corner| corner.as_u16vec2().into()),
            anchor: picture.anchor.into(),
            corner: inside(room),
            size: picture.size.as_u16vec2().into(),
            levels_corner: self.levels.map_or([0; 2], inside),
            pages: [room, self.levels.unwrap_or(room)].map(|room| room.page as u16),
        }
    }
}
