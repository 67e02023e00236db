//! How large a model may be. What is exported grows with the product of its counts, not with its size.

use std::io;

/// The most that there may be of something.
pub struct Limit(usize, &'static str);

pub const GEOSETS: Limit = Limit(2048, "geosets");
/// glTF numbers them in 16 bits.
pub const JOINTS: Limit = Limit(65_535, "joints");
pub const CHANNELS: Limit = Limit(200_000, "animation channels");
pub const TRIANGLES: Limit = Limit(riser_scene::MOST_TRIANGLES, "triangles");
pub const IMAGE_BYTES: Limit = Limit(256 << 20, "bytes of images");
pub const TRANSFORMS: Limit = Limit(1 << 24, "baked transforms");

impl Limit {
    pub fn check(&self, count: usize) -> io::Result<()> {
        if count <= self.0 { Ok(()) } else { Err(self.passed()) }
    }

    pub fn passed(&self) -> io::Error {
        let Self(most, what) = self;
        io::Error::new(io::ErrorKind::FileTooLarge, format!("as glTF it passes the limit of {most} {what}"))
    }
}
