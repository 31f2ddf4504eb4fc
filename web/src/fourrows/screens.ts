export { Chooser } from "./Chooser";
export { FourRowMarks } from "./FourRowMarks";
export { layOutFourRows } from "./layout";
