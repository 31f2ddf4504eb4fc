export { SetupDialog } from "./SetupDialog";
