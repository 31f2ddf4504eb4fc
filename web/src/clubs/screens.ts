export { ClubScreens } from "./ClubScreens";
export { HomeworkLeft, homeworkAddress } from "./HomeworkList";
export { HomeworkResult } from "./HomeworkResult";
