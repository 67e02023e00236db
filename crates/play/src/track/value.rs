//! How each type of value passes from one key to the next.

use std::ops::{Add, Mul, Sub};

use glam::{Quat, Vec3};
use riser_mdx::Interpolation;

pub(crate) trait Value: Copy + PartialEq + Default {
    /// Whether it always steps.
    const STEPS: bool = false;

    fn is_finite(&self) -> bool;

    /// The tangent with which a curve comes to rest at this value.
    fn flat_tangent(self, _: Interpolation) -> Self {
        self
    }

    fn line(self, to: Self, along: f32) -> Self;

    /// What [`spline`](Self::spline) needs, from a key, its way out, the next key's way in, and that key.
    fn controls(_: Interpolation, points: [Self; 4]) -> [Self; 4] {
        points
    }

    fn spline(controls: &[Self; 4], along: f32) -> Self;
}

/// Numbers and vectors. Their splines are kept as the coefficients of a cubic.
pub(crate) trait Linear:
    Copy + PartialEq + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl Linear for f32 {}
impl Linear for Vec3 {}

impl<T: Linear> Value for T {
    fn is_finite(&self) -> bool {
        *self * 0.0 == T::default()
    }

    fn flat_tangent(self, interpolation: Interpolation) -> Self {
        if interpolation == Interpolation::Hermite { T::default() } else { self }
    }

    #[inline]
    fn line(self, to: Self, along: f32) -> Self {
        self + (to - self) * along
    }

    fn controls(interpolation: Interpolation, [from, leaving, arriving, to]: [Self; 4]) -> [Self; 4] {
        let (leaving, arriving) = match interpolation {
            Interpolation::Hermite => (leaving, arriving),
            _ => ((leaving - from) * 3.0, (to - arriving) * 3.0),
        };
        let rise = to - from;
        [from, leaving, rise * 3.0 - leaving * 2.0 - arriving, leaving + arriving - rise * 2.0]
    }

    #[inline]
    fn spline(&[constant, linear, square, cube]: &[Self; 4], along: f32) -> Self {
        constant + (linear + (square + cube * along) * along) * along
    }
}

impl Value for u32 {
    const STEPS: bool = true;

    fn is_finite(&self) -> bool {
        true
    }

    fn line(self, _: Self, _: f32) -> Self {
        self
    }

    fn spline(controls: &[Self; 4], _: f32) -> Self {
        controls[0]
    }
}

impl Value for Quat {
    fn is_finite(&self) -> bool {
        Quat::is_finite(*self)
    }

    #[inline]
    fn line(self, to: Self, along: f32) -> Self {
        slerp(self, to, along)
    }

    #[inline]
    fn spline(&[from, leaving, arriving, to]: &[Self; 4], along: f32) -> Self {
        slerp(slerp(from, to, along), slerp(leaving, arriving, along), 2.0 * along * (1.0 - along))
    }
}

/// Turns along the short arc. Nothing is normalised: real files hold rotations that are not of unit length,
/// and their poses depend on it.
#[inline]
pub(crate) fn slerp(from: Quat, to: Quat, along: f32) -> Quat {
    let dot = from.dot(to);
    let cosine = dot.abs().min(1.0);
    let shares = [1.0 - along, along];
    let [near, far] = match cosine {
        _ if !(0.0..=1.0).contains(&along) => return exact_slerp(from, to, along),
        0.9.. => arc_weights::<3>(cosine, shares),
        0.5.. => arc_weights::<7>(cosine, shares),
        _ => return exact_slerp(from, to, along),
    };
    from * near + to * far.copysign(dot)
}

/// `sin(share × angle) / sin(angle)` by its series in `cos(angle) − 1` (Eberly, "A Fast and Accurate Algorithm for
/// Computing SLERP"), which needs no inverse cosine. As used, it is within 5e-6.
#[inline]
fn arc_weights<const TERMS: usize>(cosine: f32, shares: [f32; 2]) -> [f32; 2] {
    shares.map(|share| {
        let term =
            |n: usize| (share * share - (n * n) as f32) * (1.0 / (n * (2 * n + 1)) as f32) * (cosine - 1.0);
        share * (1..TERMS + 1).rev().fold(1.0, |rest, n| 1.0 + term(n) * rest)
    })
}

#[cold]
fn exact_slerp(from: Quat, to: Quat, along: f32) -> Quat {
    // Authors key exact half turns, and then the last bit decides which way is shorter.
    let dot: f64 =
        from.to_array().into_iter().zip(to.to_array()).map(|(a, b)| f64::from(a) * f64::from(b)).sum();
    let (cosine, shares) = (dot.abs() as f32, [1.0 - along, along]);
    let angle = libm::acosf(cosine);
    let [near, far] = if cosine > 1.0 - 1e-6 {
        shares
    } else {
        shares.map(|it| libm::sinf(it * angle) / libm::sinf(angle))
    };
    from * near + to * if dot < 0.0 { -far } else { far }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slerp_turns_at_an_even_rate_over_every_angle() {
        for degrees in 0..180 {
            for along in [-0.4, 0.0, 0.13, 0.5, 0.77, 1.0] {
                let angle = (degrees as f32).to_radians();
                let turned = slerp(Quat::IDENTITY, Quat::from_rotation_y(angle), along);
                assert!(
                    turned.abs_diff_eq(Quat::from_rotation_y(angle * along), 1e-5),
                    "{degrees}° at {along}"
                );
            }
        }
    }
}
