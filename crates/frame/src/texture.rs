use std::{fmt, iter, sync::OnceLock};

use crate::{Image, Size};

type Loader = Box<dyn Fn(usize) -> Option<Image> + Send + Sync>;

/// An image with its mip levels, down to one pixel.
///
/// A level is made when it is first sampled: most pictures need only two or three levels of a texture,
/// and often not the largest, whose decoding would cost more than the drawing.
pub struct Texture {
    size: Size,
    levels: Box<[OnceLock<Image>]>,
    load: Loader,
}

impl Texture {
    /// A texture whose smaller levels are averaged from `image`.
    pub fn new(image: Image) -> Self {
        let mut texture = Self::with_levels(image.size(), |_| None);
        texture.levels[0] = image.into();
        texture
    }

    /// A texture of one colour.
    pub fn flat(color: [u8; 4]) -> Self {
        Self::new(Image::dot(color))
    }

    /// A texture whose levels come from `load`. One that it lacks, or gives in the wrong size, is averaged
    /// from the level above; without level 0 the texture is grey.
    pub fn with_levels(size: Size, load: impl Fn(usize) -> Option<Image> + Send + Sync + 'static) -> Self {
        let count = size.width().max(size.height()).ilog2() + 1;
        Self { size, levels: (0..count).map(|_| OnceLock::new()).collect(), load: Box::new(load) }
    }

    /// The size of level 0.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of levels.
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Level `index`, which must be below [`Self::level_count`].
    #[inline]
    pub fn level(&self, index: usize) -> &Image {
        self.levels[index].get_or_init(|| self.make_level(index))
    }

    #[cold]
    fn make_level(&self, index: usize) -> Image {
        let size = iter::successors(Some(self.size), |size| Some(size.halved())).nth(index);
        (self.load)(index).filter(|image| Some(image.size()) == size).unwrap_or_else(|| match index {
            0 => Image::from_fn(self.size, |_, _| [160, 160, 160, 255]),
            _ => self.level(index - 1).halved(),
        })
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({})", self.size)
    }
}
