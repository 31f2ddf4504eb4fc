export { ClubScreens } from "./ClubScreens";
export { HomeworkLeft } from "./HomeworkList";
