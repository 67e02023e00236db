//! How plain values lie in a file.

use bytemuck::Pod;

use crate::document::*;

const NO_ID: u32 = u32::MAX;

/// A value of fixed size.
pub trait Stored: Copy {
    type Raw: Pod;
    const SIZE: usize = size_of::<Self::Raw>();

    fn from_raw(raw: Self::Raw) -> Self;
    fn to_raw(self) -> Self::Raw;

    #[inline]
    fn load(bytes: &[u8]) -> Self {
        Self::from_raw(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline]
    fn store(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(bytemuck::bytes_of(&self.to_raw()));
    }

    #[inline]
    fn append_to(self, out: &mut Vec<u8>) {
        out.extend_from_slice(bytemuck::bytes_of(&self.to_raw()));
    }
}

macro_rules! stored {
    ($($($type:ty),+ as $raw:ty: $from:expr, $to:expr;)*) => {$($(
        impl Stored for $type {
            type Raw = $raw;

            #[inline]
            fn from_raw(raw: $raw) -> Self {
                $from(raw)
            }

            #[inline]
            fn to_raw(self) -> $raw {
                $to(self)
            }
        }
    )+)*};
}

stored! {
    u32, i32, f32, Millis, ObjectId, MaterialId, Vec3, Quat, [u8; 3], [Vec3; 2], [Rgb; 3] as Self:
        std::convert::identity, std::convert::identity;
    Interpolation, FilterMode, LightKind, ParticleFilterMode, ParticleParts as u32:
        Self::from, u32::from;
    SequenceFlags, TextureFlags, MaterialFlags, LayerFlags, SelectionFlags, GeosetAnimationFlags, NodeFlags as u32:
        Self::from_bits_retain, |flags: Self| flags.bits();
    Name as [u8; 80]: FixedText, |text: Self| text.0;
    FilePath as [u8; 260]: FixedText, |text: Self| text.0;
    CellRange as [u32; 3]:
        |[start, end, repeat]: [u32; 3]| Self { start, end, repeat }, |cells: Self| [cells.start, cells.end, cells.repeat];
}

impl<I: Id> Stored for Option<I> {
    type Raw = u32;

    #[inline]
    fn from_raw(raw: u32) -> Self {
        (raw != NO_ID).then(|| I::new(raw))
    }

    #[inline]
    fn to_raw(self) -> u32 {
        self.map_or(NO_ID, I::number)
    }
}

/// Appends the number of items in a list.
pub fn append_count(count: usize, out: &mut Vec<u8>) {
    narrow(count).append_to(out);
}

/// Appends a size and then what `write` writes. The size also counts `extra` bytes.
#[inline]
pub fn append_measured(out: &mut Vec<u8>, extra: usize, write: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    0u32.append_to(out);
    write(out);
    narrow(out.len() - start - 4 + extra).store(&mut out[start..start + 4]);
}

fn narrow(size: usize) -> u32 {
    size.try_into().expect("MDX cannot hold a chunk of 4 GiB")
}
