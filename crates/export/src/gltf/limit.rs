//! How large a model may be. What is exported grows with the product of its counts, not with its size.

use std::io;

/// The most that there may be of something.
pub struct Limit(usize, &'static str);

pub const GEOSETS: Limit = Limit(2048, "geosets");
/// glTF numbers them in 16 bits.
pub const JOINTS: Limit = Limit(65_535, "joints");
pub const CHANNELS: Limit = Limit(200_000, "animation channels");
pub const TRANSFORMS: Limit = Limit(1 << 24, "baked transforms");

impl Limit {
    pub fn check(&self, count: usize) -> io::Result<()> {
        let Self(most, what) = *self;
        if count <= most {
            return Ok(());
        }
        Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("as glTF it passes the limit of {most} {what}"),
        ))
    }
}
