// Plays a VRM's animation with three-vrm's spring bones, beside the same animation as posetty baked it into a GLB.
// Prints, in metres, how far the tails swing from their rigid places, and how far the two files' tails are apart.
// usage: node springs-in-three.mjs FOLDER_WITH_NODE_MODULES VRM GLB ANIMATION fixed|stock
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const STEP = 1 / 60;
const SETTLING_STEPS = 120;
const SETTLING_DRAG = 0.2;

const [home, vrmFile, glbFile, name, lengths] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(resolve(home), 'node_modules', path)));
const THREE = await load('three/build/three.module.js');
const { GLTFLoader } = await load('three/examples/jsm/loaders/GLTFLoader.js');
const { VRMSpringBoneLoaderPlugin } = await load('@pixiv/three-vrm-springbone/lib/three-vrm-springbone.module.js');

async function open(file) {
  // Node cannot decode images, and bones need none.
  const loader = new GLTFLoader()
    .register(() => ({ name: 'no_materials', loadMaterial: async () => new THREE.MeshBasicMaterial() }))
    .register((parser) => new VRMSpringBoneLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
  const clip = THREE.AnimationClip.findByName(gltf.animations, name);
  const mixer = new THREE.AnimationMixer(gltf.scene);
  const playing = mixer.clipAction(clip).setLoop(THREE.LoopOnce);
  playing.clampWhenFinished = true;
  gltf.scene.traverse((node) => { node.matrixAutoUpdate = true; });
  const seek = (time) => {
    playing.reset().play();
    mixer.setTime(time);
    gltf.scene.updateMatrixWorld(true);
  };
  return { scene: gltf.scene, springs: gltf.userData.vrmSpringBoneManager, duration: clip.duration, seek };
}

// posetty lets the springs settle in the first pose.
function settle(springs) {
  const drags = [...springs.joints].map((joint) => [joint.settings, joint.settings.dragForce]);
  drags.forEach(([settings, drag]) => { settings.dragForce = Math.max(drag, SETTLING_DRAG); });
  springs.reset();
  for (let step = 0; step < SETTLING_STEPS; step++) {
    springs.update(STEP);
  }
  drags.forEach(([settings, drag]) => { settings.dragForce = drag; });
}

// three-vrm measures a bone to where its child was before the parent swung, so its lengths change in fast motion.
// VRM's specification keeps them.
function keepLength(joint) {
  const update = joint.update.bind(joint);
  joint.update = (step) => {
    joint.child?.updateWorldMatrix(true, false);
    update(step);
  };
}

const [simulated, rigid, baked] = await Promise.all([open(vrmFile), open(vrmFile), open(glbFile)]);
const joints = [...(simulated.springs?.joints ?? [])];
if (lengths === 'fixed') {
  joints.forEach(keepLength);
}
const tailIn = (file, joint) =>
  file.scene.getObjectByName(joint.bone.name).localToWorld(joint.initialLocalChildPosition.clone());
const swings = [];
const misses = [];
for (let step = 0; joints.length > 0 && step * STEP <= simulated.duration; step++) {
  [simulated, rigid, baked].forEach((file) => file.seek(step * STEP));
  if (step === 0) {
    settle(simulated.springs);
  } else {
    simulated.springs.update(STEP);
  }
  for (const joint of joints) {
    swings.push(tailIn(simulated, joint).distanceTo(tailIn(rigid, joint)));
    misses.push(tailIn(simulated, joint).distanceTo(tailIn(baked, joint)));
  }
}
console.log(JSON.stringify({ joints: joints.length, swings, misses }));
