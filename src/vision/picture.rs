//! Pictures in colour.

use std::io::Cursor;

use fearless_simd::{Level, dispatch};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use super::{
    Area, Colour, Spot,
    blobs::{Blob, blobs},
    plane::Plane,
};

const MOST_PIXELS: u64 = 50_000_000;
const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture cannot be decoded: {0}")]
    Damaged(ImageError),
    #[error("the picture is {width}x{height}, and the limit is {} million pixels", MOST_PIXELS / 1_000_000)]
    TooLarge { width: u32, height: u32 },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    width: usize,
    height: usize,
    /// Each pixel's red, green and blue, as a decoder leaves them.
    channels: Vec<u8>,
}

impl Picture {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, channels: vec![u8::MAX; 3 * width * height] }
    }

    /// Whether a file begins as a PNG, JPEG, WebP or GIF does, whatever its name.
    pub fn is_one(file: &[u8]) -> bool {
        image::guess_format(file).is_ok_and(|format| FORMATS.contains(&format))
    }

    /// Upright, and on white where it is transparent.
    pub fn decode(file: &[u8]) -> Result<Self, PictureError> {
        let damaged = PictureError::Damaged;
        let reader = ImageReader::with_format(Cursor::new(file), image::guess_format(file).map_err(damaged)?);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(PictureError::TooLarge { width, height });
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        let channels =
            if image.has_alpha() { on_white(image.into_rgba8().into_raw()) } else { image.into_rgb8().into_raw() };
        Ok(Self { width, height, channels })
    }

    pub fn to_png(&self) -> Option<Vec<u8>> {
        let (image, mut file) =
            (RgbImage::from_raw(self.width as u32, self.height as u32, self.channels.clone())?, Vec::new());
        image.write_to(&mut Cursor::new(&mut file), ImageFormat::Png).ok().map(|()| file)
    }

    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width, bottom: self.height }
    }

    /// Beyond the edge it is as the nearest pixel.
    pub fn at(&self, (x, y): Spot) -> Colour {
        Colour(self.pixels()[(y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)])
    }

    pub fn crop(&self, area: Area) -> Self {
        let area = area.within(self.area());
        let rows: Vec<_> = self.rows(area).map(<[_]>::as_flattened).collect();
        Self { width: area.width(), height: area.height(), channels: rows.concat() }
    }

    /// As much of `part` as fits.
    pub fn paste(&mut self, part: &Self, (left, top): (usize, usize)) {
        let area = Area { left, top, right: left + part.width, bottom: top + part.height }.within(self.area());
        for (y, row) in (area.top..area.bottom).zip(part.rows(part.area())) {
            self.channels.as_chunks_mut().0[y * self.width..][area.left..area.right]
                .copy_from_slice(&row[..area.width()]);
        }
    }

    /// The share of an area's pixels that have another colour in `other`.
    pub fn change(&self, other: &Self, area: Area) -> f32 {
        let area = area.within(self.area()).within(other.area());
        let pairs = self.rows(area).flatten().zip(other.rows(area).flatten());
        let changed = pairs.filter(|&(&own, &other)| !Colour(own).is_like(Colour(other))).count();
        changed as f32 / (area.width() * area.height()).max(1) as f32
    }

    pub fn colours(&self, area: Area) -> impl Iterator<Item = Colour> {
        self.rows(area.within(self.area())).flatten().map(|&own| Colour(own))
    }

    /// Black for an area with nothing in it.
    pub(super) fn mean_colour(&self, area: Area) -> Colour {
        mean(self.colours(area))
    }

    /// Colours that are nearly the same count as one.
    pub(super) fn commonest_colour(&self, area: Area) -> Colour {
        let kind = |Colour(own): Colour| own.into_iter().fold(0, |kind, channel| kind << 4 | usize::from(channel >> 4));
        let mut counts = [0_u32; 1 << 12];
        self.colours(area).for_each(|own| counts[kind(own)] += 1);
        let commonest = (0..counts.len()).max_by_key(|&kind| counts[kind]);
        mean(self.colours(area).filter(|&own| Some(kind(own)) == commonest))
    }

    /// The bounds of each stretch without an edge in it, such as the ground of a cell.
    pub(super) fn flat_patches(&self) -> Vec<Area> {
        const FAINTEST_EDGE: u8 = 6;
        let pixels = self.pixels();
        let is_flat = |at: usize| {
            let is_like = |other: usize| {
                pixels.get(other).is_none_or(|&other| Colour(other).distance(Colour(pixels[at])) < FAINTEST_EDGE)
            };
            u8::from(is_like(at + 1) && is_like(at + self.width) && is_like(at + self.width + 1))
        };
        let patches =
            blobs(Plane { width: self.width, height: self.height, values: (0..pixels.len()).map(is_flat).collect() });
        // The last pixel each way is next to the edge, and so is not flat.
        let patches = patches.into_iter().filter(|Blob { area, pixels }| pixels * 4 > area.width() * area.height());
        patches.map(|Blob { area, .. }| Area { right: area.right + 1, bottom: area.bottom + 1, ..area }).collect()
    }

    /// With only the ink of some cells in place of all that their bounds hold, black on white.
    pub fn with_ink_alone(&self, bounds: Area, cells: impl IntoIterator<Item = Area>) -> Self {
        let mut picture = self.clone();
        picture.paste(&Self::blank(bounds.width(), bounds.height()), (bounds.left, bounds.top));
        for cell in cells.into_iter().map(|cell| cell.within(self.area())) {
            let ground = self.commonest_colour(cell);
            let channels = self.colours(cell).flat_map(|own| [!own.distance(ground); 3]).collect();
            picture.paste(&Self { width: cell.width(), height: cell.height(), channels }, (cell.left, cell.top));
        }
        picture
    }

    /// Draws a frame just inside an area.
    pub fn outline(&mut self, area: Area, Colour(colour): Colour) {
        const THICKNESS: usize = 2;
        let area = area.within(self.area());
        for (y, x) in itertools::iproduct!(area.top..area.bottom, area.left..area.right) {
            if (x - area.left).min(y - area.top).min(area.right - 1 - x).min(area.bottom - 1 - y) < THICKNESS {
                self.channels.as_chunks_mut().0[y * self.width + x] = colour;
            }
        }
    }

    /// The patches of one colour that fill at least half of their rectangles, largest first.
    pub fn patches(&self, colour: Colour) -> Vec<Area> {
        const SMALLEST_SIDE: usize = 8;
        let mask = self.plane(move |own| colour.is_like(own).into());
        let is_solid = |Blob { area, pixels }: &Blob| {
            area.width().min(area.height()) >= SMALLEST_SIDE && pixels * 2 >= area.width() * area.height()
        };
        let mut patches: Vec<_> = blobs(mask).into_iter().filter(is_solid).map(|blob| blob.area).collect();
        patches.sort_by_key(|area| std::cmp::Reverse(area.width() * area.height()));
        patches
    }

    /// The bounds of each group of pixels that pass a test and are at most twice `reach` apart, largest first.
    pub(super) fn groups(&self, test: fn(Colour) -> bool, reach: usize) -> impl Iterator<Item = Area> {
        let joined = self.plane(|colour| test(colour).into()).spread(reach, u8::max);
        let mut groups = blobs(joined);
        groups.sort_by_key(|blob| std::cmp::Reverse(blob.pixels));
        groups.into_iter().filter_map(move |Blob { area, .. }| {
            let passes = |x: usize, y: usize| test(Colour(self.pixels()[y * self.width + x]));
            let (rows, columns) = (area.top..area.bottom, area.left..area.right);
            let has_row = |&y: &usize| columns.clone().any(|x| passes(x, y));
            let has_column = |&x: &usize| rows.clone().any(|y| passes(x, y));
            Some(Area {
                left: columns.clone().find(has_column)?,
                top: rows.clone().find(has_row)?,
                right: columns.clone().rfind(has_column)? + 1,
                bottom: rows.clone().rfind(has_row)? + 1,
            })
        })
    }

    pub(super) fn plane(&self, value: impl Fn(Colour) -> u8) -> Plane {
        let mut values = vec![0; self.width * self.height];
        // The oldest processors have no quick way to part the channels.
        dispatch!(Level::new(), _ => measure(self.pixels(), value, &mut values));
        Plane { width: self.width, height: self.height, values }
    }

    fn pixels(&self) -> &[[u8; 3]] {
        self.channels.as_chunks().0
    }

    fn rows(&self, area: Area) -> impl Iterator<Item = &[[u8; 3]]> {
        (area.top..area.bottom).map(move |y| &self.pixels()[y * self.width..][area.left..area.right])
    }
}

fn mean(colours: impl Iterator<Item = Colour>) -> Colour {
    let add = |(sums, count): ([u32; 3], u32), Colour(own)| {
        (std::array::from_fn(|at| sums[at] + u32::from(own[at])), count + 1)
    };
    let (sums, count) = colours.fold(([0; 3], 0), add);
    Colour(sums.map(|sum| (sum / count.max(1)) as u8))
}

#[inline(always)]
fn measure(pixels: &[[u8; 3]], value: impl Fn(Colour) -> u8, values: &mut [u8]) {
    for at in 0..pixels.len().min(values.len()) {
        values[at] = value(Colour([pixels[at][0], pixels[at][1], pixels[at][2]]));
    }
}

/// From four channels to three, in place.
fn on_white(mut channels: Vec<u8>) -> Vec<u8> {
    let pixels = channels.len() / 4;
    for pixel in 0..pixels {
        let [red, green, blue, alpha] = channels.as_chunks().0[pixel];
        let faded = |value: u8| !((u16::from(!value) * u16::from(alpha) / 255) as u8);
        let colour = if alpha == u8::MAX { [red, green, blue] } else { [faded(red), faded(green), faded(blue)] };
        channels.as_chunks_mut().0[pixel] = colour;
    }
    channels.truncate(3 * pixels);
    channels.shrink_to_fit();
    channels
}
