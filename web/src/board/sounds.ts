// Quiet sounds, synthesised so that there is nothing to load.

/** A knock is one short note with a little pitch drop; a chime is several that ring. */
const sounds: Record<string, { notes: number[]; ring: number; volume: number }> = {
  lift: { notes: [330], ring: 0.06, volume: 0.05 },
  drop: { notes: [620], ring: 0.05, volume: 0.09 },
  store: { notes: [300], ring: 0.1, volume: 0.12 },
  relay: { notes: [392, 440], ring: 0.12, volume: 0.05 },
  capture: { notes: [784, 523], ring: 0.3, volume: 0.06 },
  "extra-move": { notes: [587, 880], ring: 0.3, volume: 0.05 },
  "void-slam": { notes: [262, 262], ring: 0.14, volume: 0.06 },
  claim: { notes: [523, 659, 784], ring: 0.3, volume: 0.06 },
  "barred-claim": { notes: [262, 262], ring: 0.14, volume: 0.06 },
  four: { notes: [659, 784], ring: 0.16, volume: 0.05 },
  block: { notes: [392, 262], ring: 0.14, volume: 0.06 },
  sweep: { notes: [659, 587, 523, 440], ring: 0.2, volume: 0.04 },
  refusal: { notes: [150], ring: 0.12, volume: 0.1 },
  win: { notes: [523, 659, 784, 1047], ring: 0.5, volume: 0.05 },
  end: { notes: [440, 330], ring: 0.5, volume: 0.05 },
};

const noteGap = 0.09;
let audio: AudioContext | undefined;

/** iOS has a state of its own, "interrupted", after a call or a visit to another app. */
function resume() {
  // It refuses while the interruption lasts.
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

// Safari may resume only during a tap or a key press, and a move's sounds come after that.
for (const type of ["click", "keydown"]) addEventListener(type, resume, { capture: true });

export function playSound(name: string) {
  const sound = sounds[name];
  // Browsers refuse sound until the page has been touched.
  if (!sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  resume();
  // Its clock has stopped, so the sounds that were missed would all be played at once later.
  if (audio.state === "interrupted") return;
  const knock = sound.notes.length === 1;
  for (const [index, note] of sound.notes.entries()) {
    const start = audio.currentTime + index * noteGap;
    const end = start + sound.ring;
    const frequency = knock ? note * (0.9 + Math.random() * 0.2) : note;
    const tone = new OscillatorNode(audio, { type: knock ? "triangle" : "sine", frequency });
    const envelope = new GainNode(audio, { gain: 0 });
    if (knock) tone.frequency.exponentialRampToValueAtTime(frequency * 0.6, end);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(sound.volume, start + 0.003);
    envelope.gain.exponentialRampToValueAtTime(0.0001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
