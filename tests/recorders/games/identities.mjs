// Gives objects that print alike as ids. Each x is that of one object.
import { Recorder } from "./gridtune_recorder.mjs";

const recorder = new Recorder();
const lasting = [{}, {}, [], []];
for (let frame = 1; frame <= 3; ++frame) {
  lasting.forEach((object, index) => recorder.circle(object, index + 1, 0, 1));
  recorder.box(1, 5, 0, 1, 1);
  recorder.circle({}, 5 + frame, 0, 1);
  recorder.queryPoint(2, 0, "", lasting[1]);
  recorder.endFrame();
}
await recorder.close();
