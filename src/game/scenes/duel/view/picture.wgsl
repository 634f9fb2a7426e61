// Shows a texture as it is. Group 2 is a 2D material's, and location 2 is where Bevy's 2D meshes pass their UVs.

@group(2) @binding(0) var picture: texture_2d<f32>;
@group(2) @binding(1) var picture_sampler: sampler;

@fragment
fn fragment(@location(2) uv: vec2<f32>) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, uv);
}
