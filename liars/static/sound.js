// The table's sounds, made from noise and plain tones. Loaded only for whoever chose sound.

let audio;

// A browser lets a page sound only once it has been touched.
function wake() {
  audio ??= new AudioContext();
  audio.resume();
}
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
if (navigator.userActivation?.hasBeenActive) wake();

function fade(source, output, at, seconds, volume) {
  const gain = new GainNode(audio);
  gain.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(gain).connect(audio.destination);
  source.start(at);
  source.stop(at + seconds);
}

function tone(at, seconds, frequency) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  fade(source, source, at, seconds, 0.15);
}

function noise(at, seconds, type, frequency, volume) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  fade(source, source.connect(new BiquadFilterNode(audio, { type, frequency })), at, seconds, volume);
}

// In the order of play, each with the seconds until the next may start.
const SOUNDS = {
  reveal: [0.25, (at) => [392, 311].forEach((pitch, index) => tone(at + 0.1 * index, 0.2, pitch))],
  shot: [0.4, (at) => noise(at, 0.35, "lowpass", 1400, 0.6)],
  deal: [0.35, (at) => [0, 0.08, 0.16, 0.24].forEach((after) => noise(at + after, 0.06, "highpass", 2500, 0.2))],
  bid: [0.15, (at) => [0, 0.05].forEach((after) => tone(at + after, 0.04, 1900))],
  turn: [0.4, (at) => [659, 880].forEach((pitch, index) => tone(at + 0.12 * index, 0.3, pitch))],
};
const MOST_OF_A_KIND = 2;

export function play(names) {
  // Sounds given to a sleeping context would all come out when it woke.
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [name, [seconds, start]] of Object.entries(SOUNDS)) {
    const times = Math.min(MOST_OF_A_KIND, names.filter((each) => each === name).length);
    for (let count = 0; count < times; count++, at += seconds) start(at);
  }
}
