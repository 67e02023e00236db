// The layouts here follow plan.rs and buffers.rs, and pipeline.rs says where inputs are interpolated.

struct Scene {
    // The rows of the matrix from the world to view space.
    view: mat3x4f,
    // Scales x and y, and turns distance into depth: 1 at the near plane, 0 at the far one.
    lens: vec4f,
    fog_color: vec4f,
    // The start of the fog, and one over its depth.
    fog_range: vec4f,
}

struct Light {
    // A direction or a position, and which kind of light it is.
    source: vec4f,
    // Each with one of the two numbers of its falloff.
    diffuse: vec4f,
    ambient: vec4f,
}

struct Instance {
    @location(0) color: vec4f,
    @location(1) uv_matrix: vec4f,
    // The shift of the texture, the cutoff, and how much of the fog's colour is used (below 0, there is no fog).
    @location(2) more: vec4f,
    // The first matrix or quad, the first light, the number of lights, and flags.
    @location(3) places: vec4u,
    @location(4) normal: vec3f,
    @location(5) texel: vec4f,
}

const LIT = 1u;
const SPHERE_MAP = 2u;
const DIRECTIONAL = 0.0;
const POLYNOMIAL = 1.0;

// What the picture's alpha takes: 0 the fragment's, 1 full, 2 its darkness, 3 the darkness of twice it.
override ALPHA: u32;
override CUTS: bool;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage> palette: array<mat3x4f>;
@group(0) @binding(2) var<storage> lights: array<Light>;
// Nine numbers for each corner: position, texture coordinate and colour.
@group(0) @binding(3) var<storage> corners: array<array<f32, 9>>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

struct Lit {
    @invariant @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, SAMPLING) color: vec4f,
    @location(1) @interpolate(perspective, SAMPLING) uv_distance: vec3f,
    @location(2) @interpolate(flat) cutoff_fog: vec2f,
}

fn unit(direction: vec3f) -> vec3f {
    return direction / max(length(direction), 1e-20);
}

fn shine(light: Light, position: vec3f, normal: vec3f) -> vec3f {
    var towards = light.source.xyz;
    var strength = 1.0;
    if light.source.w != DIRECTIONAL {
        let away = distance(towards, position);
        towards = unit(towards - position);
        if light.source.w == POLYNOMIAL {
            strength = 1.0 / (1.0 + away * (light.diffuse.w + away * light.ambient.w));
        } else {
            strength = f32(away <= light.ambient.w) / max(away - light.diffuse.w, 0.001);
        }
    }
    return (light.diffuse.rgb * max(dot(normal, towards), 0.0) + light.ambient.rgb) * strength;
}

fn finish(instance: Instance, position: vec3f, normal: vec3f, own_uv: vec2f, own_color: vec4f) -> Lit {
    let seen = vec4f(position, 1.0) * scene.view;
    var color = own_color * instance.color;
    if (instance.places.w & LIT) != 0 {
        var light = vec3f(0.0);
        for (var index = 0u; index < instance.places.z; index++) {
            light += shine(lights[instance.places.y + index], position, normal);
        }
        color *= vec4f(light, 1.0);
    }
    var uv = own_uv;
    if (instance.places.w & SPHERE_MAP) != 0 {
        uv = reflect(unit(seen), vec4f(normal, 0.0) * scene.view).xy * 0.5 + 0.5;
    }
    uv = instance.uv_matrix.xy * uv.x + instance.uv_matrix.zw * uv.y + instance.more.xy;
    let clip = vec4f(seen.xy * scene.lens.xy, scene.lens.z + scene.lens.w * seen.z, seen.z);
    return Lit(clip, saturate(color) * instance.texel, vec3f(uv, seen.z), instance.more.zw);
}

@vertex
fn mesh(instance: Instance, @location(6) position: vec3f, @location(7) normal: vec3f, @location(8) bone: u32, @location(9) uv: vec2f) -> Lit {
    let skin = palette[instance.places.x + bone];
    return finish(instance, vec4f(position, 1.0) * skin, unit(vec4f(normal, 0.0) * skin), uv, vec4f(1.0));
}

@vertex
fn quads(instance: Instance, @builtin(vertex_index) index: u32) -> Lit {
    let it = corners[(instance.places.x + index / 6) * 4 + array(0u, 1u, 2u, 0u, 2u, 3u)[index % 6]];
    return finish(instance, vec3f(it[0], it[1], it[2]), instance.normal, vec2f(it[3], it[4]), vec4f(it[5], it[6], it[7], it[8]));
}

@fragment
fn shade(lit: Lit) -> @location(0) vec4f {
    var color = textureSample(image, filtering, lit.uv_distance.xy) * lit.color;
    // Alpha is compared as the eight bits that it rounds to.
    if CUTS && round(color.a * 255.0) < lit.cutoff_fog.x * 255.0 - 0.001 {
        discard;
    }
    if lit.cutoff_fog.y >= 0.0 {
        let thickness = saturate((lit.uv_distance.z - scene.fog_range.x) * scene.fog_range.y);
        color = vec4f(mix(color.rgb, scene.fog_color.rgb * lit.cutoff_fog.y, thickness), color.a);
    }
    let brightness = dot(color.rgb, vec3f(0.25, 0.5, 0.25));
    return vec4f(color.rgb, array(color.a, 1.0, 1.0 - brightness, saturate(1.0 - 2.0 * brightness))[ALPHA]);
}
