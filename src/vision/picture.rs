//! Pictures in colour.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use super::{
    Area, Spot,
    blobs::{Blob, blobs},
    plane::Plane,
};

const MOST_PIXELS: u64 = 50_000_000;
const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];

/// How far a channel may be off, after compression or a colour profile, in what is still one colour.
const TOLERANCE: u8 = 26;

#[derive(Debug, Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The greatest difference in one channel.
    pub fn distance(self, Self([red, green, blue]): Self) -> u8 {
        red.abs_diff(self.0[0]).max(green.abs_diff(self.0[1])).max(blue.abs_diff(self.0[2]))
    }

    pub fn is_like(self, other: Self) -> bool {
        self.distance(other) <= TOLERANCE
    }

    pub(super) fn luma(Self([red, green, blue]): Self) -> u8 {
        ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
    }

    /// Dark letters stand out in it from any bright highlight.
    pub(super) fn brightest_channel(Self([red, green, blue]): Self) -> u8 {
        red.max(green).max(blue)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, channels @ ..] =
            number.ok_or_else(|| format!("{text:?} is not a colour such as #f62626"))?.to_be_bytes();
        Ok(Self(channels))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[u8::MAX; 3]; width * height] }
    }

    /// Whether a file begins as a PNG, JPEG, WebP or GIF does, whatever its name.
    pub fn is_one(file: &[u8]) -> bool {
        image::guess_format(file).is_ok_and(|format| FORMATS.contains(&format))
    }

    /// Upright, and on white where it is transparent.
    pub fn decode(file: &[u8]) -> Result<Self, String> {
        let damaged = |error: ImageError| format!("the picture cannot be decoded: {error}");
        let reader = ImageReader::with_format(Cursor::new(file), image::guess_format(file).map_err(damaged)?);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
            return Err(format!(
                "the picture is {width}x{height}, and the limit is {} million pixels",
                MOST_PIXELS / 1_000_000
            ));
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        let (width, height) = (image.width() as usize, image.height() as usize);
        let pixels = if image.has_alpha() {
            let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
                [red, green, blue].map(|value| !((u16::from(!value) * u16::from(alpha) / 255) as u8))
            };
            image.into_rgba8().as_chunks().0.iter().map(on_white).collect()
        } else {
            image.into_rgb8().as_chunks().0.to_vec()
        };
        Ok(Self { width, height, pixels })
    }

    pub fn to_png(&self) -> Option<Vec<u8>> {
        let (image, mut file) =
            (RgbImage::from_raw(self.width as u32, self.height as u32, self.pixels.concat())?, Vec::new());
        image.write_to(&mut Cursor::new(&mut file), ImageFormat::Png).ok().map(|()| file)
    }

    pub fn area(&self) -> Area {
        Area { left: 0, top: 0, right: self.width, bottom: self.height }
    }

    /// Beyond the edge it is as the nearest pixel.
    pub fn at(&self, (x, y): Spot) -> Colour {
        Colour(self.pixels[(y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)])
    }

    pub fn crop(&self, area: Area) -> Self {
        let area = area.within(self.area());
        Self { width: area.width(), height: area.height(), pixels: self.rows(area).flatten().copied().collect() }
    }

    /// As much of `part` as fits.
    pub fn paste(&mut self, part: &Self, (left, top): (usize, usize)) {
        let area = Area { left, top, right: left + part.width, bottom: top + part.height }.within(self.area());
        for (y, row) in (area.top..area.bottom).zip(part.rows(part.area())) {
            self.pixels[y * self.width..][area.left..area.right].copy_from_slice(&row[..area.width()]);
        }
    }

    /// The share of an area's pixels that have another colour in `other`.
    pub fn change(&self, other: &Self, area: Area) -> f32 {
        let area = area.within(self.area()).within(other.area());
        let pairs = self.rows(area).flatten().zip(other.rows(area).flatten());
        let changed = pairs.filter(|&(&own, &other)| !Colour(own).is_like(Colour(other))).count();
        changed as f32 / (area.width() * area.height()).max(1) as f32
    }

    /// The patches of one colour that fill at least half of their rectangles, largest first.
    pub fn patches(&self, colour: Colour) -> Vec<Area> {
        const SMALLEST_SIDE: usize = 8;
        let mask = self.pixels.iter().map(|&pixel| colour.is_like(Colour(pixel))).collect();
        let is_solid = |Blob { area, pixels }: &Blob| {
            area.width().min(area.height()) >= SMALLEST_SIDE && pixels * 2 >= area.width() * area.height()
        };
        let mut patches: Vec<_> = blobs(self.width, mask).into_iter().filter(is_solid).map(|blob| blob.area).collect();
        patches.sort_by_key(|area| std::cmp::Reverse(area.width() * area.height()));
        patches
    }

    /// The bounds of each group of pixels that pass a test and are at most twice `reach` apart, largest first.
    pub(super) fn groups(&self, test: fn(Colour) -> bool, reach: usize) -> impl Iterator<Item = Area> {
        let joined = self.plane(|colour| test(colour).into()).spread(reach, u8::max);
        let mut groups = blobs(self.width, joined.values.into_iter().map(|value| value > 0).collect());
        groups.sort_by_key(|blob| std::cmp::Reverse(blob.pixels));
        groups.into_iter().filter_map(move |Blob { area, .. }| {
            let passes = |x: usize, y: usize| test(Colour(self.pixels[y * self.width + x]));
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
        let values = self.pixels.iter().map(|&pixel| value(Colour(pixel))).collect();
        Plane { width: self.width, height: self.height, values }
    }

    fn rows(&self, area: Area) -> impl Iterator<Item = &[[u8; 3]]> {
        (area.top..area.bottom).map(move |y| &self.pixels[y * self.width..][area.left..area.right])
    }
}
