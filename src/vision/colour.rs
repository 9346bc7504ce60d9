//! Colours, and how alike they are.

/// How far a channel may be off, after compression or a colour profile, in what is still one colour.
const TOLERANCE: u8 = 26;

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The greatest difference in one channel.
    #[inline]
    pub fn distance(self, Self([red, green, blue]): Self) -> u8 {
        red.abs_diff(self.0[0]).max(green.abs_diff(self.0[1])).max(blue.abs_diff(self.0[2]))
    }

    #[inline]
    pub fn is_like(self, other: Self) -> bool {
        self.distance(other) <= TOLERANCE
    }

    /// How far it is from a grey.
    pub fn chroma(self) -> u8 {
        Self::brightest_channel(self) - self.0.into_iter().fold(u8::MAX, u8::min)
    }

    /// In degrees from red, by way of green.
    pub fn hue(self) -> f32 {
        let [red, green, blue] = self.0.map(f32::from);
        (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
    }

    pub fn luma(Self([red, green, blue]): Self) -> u8 {
        ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
    }

    /// Dark letters stand out in it from any bright highlight.
    pub(super) fn brightest_channel(Self([red, green, blue]): Self) -> u8 {
        red.max(green).max(blue)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a colour such as #f62626")]
pub struct NotAColour(String);

impl TryFrom<String> for Colour {
    type Error = NotAColour;

    fn try_from(text: String) -> Result<Self, NotAColour> {
        let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, channels @ ..] = number.ok_or(NotAColour(text))?.to_be_bytes();
        Ok(Self(channels))
    }
}
