// The screens of the courses. They are a script of their own, which a first board does not wait for.
export { LessonScreen } from "./LessonScreen";
export { Lessons } from "./Lessons";
