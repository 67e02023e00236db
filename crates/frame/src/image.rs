use std::fmt;

use glam::Vec2;

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side of a picture or a texture.
    pub const MAX_SIDE: u32 = 8192;

    /// A size, if both sides are from 1 to [`Self::MAX_SIDE`].
    pub const fn new(width: u32, height: u32) -> Option<Self> {
        let fits = width >= 1 && height >= 1 && width <= Self::MAX_SIDE && height <= Self::MAX_SIDE;
        if fits { Some(Self { width, height }) } else { None }
    }

    /// Pixels across.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Pixels down.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Pixels in all.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Width over height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    /// Width and height as a vector.
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    /// The same shape, with no side longer than `side`.
    pub fn shrunk_to(self, side: u32) -> Self {
        let longest = self.width.max(self.height).max(side);
        let [width, height] =
            [self.width, self.height].map(|it| ((it * side + longest / 2) / longest).max(1));
        Self { width, height }
    }

    /// The size of the next mip level.
    pub fn halved(self) -> Self {
        Self { width: (self.width / 2).max(1), height: (self.height / 2).max(1) }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 512, height: 512 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Rows of RGBA pixels from the top, with straight alpha.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<[u8; 4]>,
}

impl Image {
    /// An image of these pixels, if their number fits the size.
    pub fn new(size: Size, pixels: Vec<[u8; 4]>) -> Option<Self> {
        (pixels.len() == size.area()).then_some(Self { size, pixels })
    }

    /// An image with `pixel(x, y)` at each place.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(size.area());
        for y in 0..size.height {
            pixels.extend((0..size.width).map(|x| pixel(x, y)));
        }
        Self { size, pixels }
    }

    /// One pixel of this colour.
    pub fn dot(color: [u8; 4]) -> Self {
        Self { size: Size { width: 1, height: 1 }, pixels: vec![color] }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All pixels.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// The pixel in column `x` of row `y`.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size.width + x) as usize]
    }

    /// Takes a new size and lends the pixels, all of which the caller is to overwrite.
    pub fn reset(&mut self, size: Size) -> &mut [[u8; 4]] {
        self.size = size;
        self.pixels.resize(size.area(), [0; 4]);
        &mut self.pixels
    }

    /// The next mip level: the mean of each two by two pixels.
    pub fn halved(&self) -> Self {
        let Size { width, height } = self.size;
        Self::from_fn(self.size.halved(), |x, y| {
            let (right, below) = ((2 * x + 1).min(width - 1), (2 * y + 1).min(height - 1));
            let four = [(2 * x, 2 * y), (right, 2 * y), (2 * x, below), (right, below)]
                .map(|(x, y)| self.pixel(x, y));
            std::array::from_fn(|channel| {
                ((four.iter().map(|p| u16::from(p[channel])).sum::<u16>() + 2) / 4) as u8
            })
        })
    }
}

impl Default for Image {
    fn default() -> Self {
        Self::dot([0; 4])
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({})", self.size)
    }
}
