// Plays a GLB's animation in three.js, and prints for each time the world positions of all vertices, and where the
// animation's camera shows them, from (-1, -1) at the bottom left to (1, 1).
// usage: node shot-in-three.mjs FOLDER_WITH_NODE_MODULES FILE ANIMATION SECONDS...
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [home, file, name, ...times] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(resolve(home), 'node_modules/three', path)));
const THREE = await load('build/three.module.js');
const { GLTFLoader } = await load('examples/jsm/loaders/GLTFLoader.js');

// Node cannot decode images, and geometry needs none.
const loader = new GLTFLoader().register(() => ({ name: 'no_textures', loadTexture: async () => null }));
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
const mixer = new THREE.AnimationMixer(gltf.scene);
const playing = mixer.clipAction(THREE.AnimationClip.findByName(gltf.animations, name));
const camera = gltf.cameras.at(-1);
playing.setLoop(THREE.LoopOnce).clampWhenFinished = true;

function poseAt(time) {
  playing.reset().play();
  mixer.setTime(time);
  gltf.scene.updateMatrixWorld(true);
  const world = [];
  gltf.scene.traverse((mesh) => {
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i++) {
      world.push(mesh.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(mesh.matrixWorld));
    }
  });
  const picture = world.map((point) => point.clone().project(camera).toArray().slice(0, 2));
  return { world: world.map((point) => point.toArray()), picture };
}

console.log(JSON.stringify(times.map((time) => poseAt(Number(time)))));
