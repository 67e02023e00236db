//! The JSON and the binary buffer of a GLB file.

use bytemuck::Pod;
use serde_json::{Map, Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// What a buffer view is bound as.
#[derive(Clone, Copy)]
pub enum Target {
    Vertices = 34962,
    Indices = 34963,
}

pub trait Component: Pod {
    const CODE: u32;
}

impl Component for u16 {
    const CODE: u32 = UNSIGNED_SHORT;
}

impl Component for u32 {
    const CODE: u32 = UNSIGNED_INT;
}

impl Component for f32 {
    const CODE: u32 = FLOAT;
}

#[derive(Default)]
pub struct Container {
    pub json: Map<String, Value>,
    binary: Vec<u8>,
}

/// Adds an item to the array that `list` is, or is to become, and returns its index.
pub fn push(list: &mut Value, item: Value) -> usize {
    if let Value::Array(items) = list {
        items.push(item);
        return items.len() - 1;
    }
    *list = json!([item]);
    0
}

impl Container {
    /// Adds an item to a top-level list, and returns its index.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        push(self.json.entry(list).or_insert(Value::Null), item)
    }

    pub fn uses_extension(&mut self, name: &str) {
        if !self
            .json
            .get("extensionsUsed")
            .and_then(Value::as_array)
            .is_some_and(|used| used.iter().any(|it| it == name))
        {
            self.add("extensionsUsed", name.into());
        }
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<Target>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = (target as u32).into();
        }
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn accessor<T: Component, const N: usize>(
        &mut self,
        items: &[[T; N]],
        target: Option<Target>,
    ) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let view = self.view(bytemuck::cast_slice(items.as_flattened()), target);
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": T::CODE, "count": items.len(), "type": kind}),
        )
    }

    /// An accessor with the least and greatest values, which positions and times must have.
    pub fn bounded_accessor<const N: usize>(&mut self, items: &[[f32; N]], target: Option<Target>) -> usize {
        let index = self.accessor(items, target);
        for (bound, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.json["accessors"][index][bound] =
                (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect();
        }
        index
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.add("buffers", json!({"byteLength": self.binary.len()}));
        self.json.insert("asset".into(), json!({"version": "2.0", "generator": crate::MAKER}));
        self.json.insert("scene".into(), 0.into());
        let mut text = Value::Object(self.json).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, text_length, binary_length] =
            [28 + text.len() + self.binary.len(), text.len(), self.binary.len()]
                .map(|length| (length as u32).to_le_bytes());
        [b"glTF\x02\0\0\0", &whole[..], &text_length, b"JSON", &text, &binary_length, b"BIN\0", &self.binary]
            .concat()
    }
}
