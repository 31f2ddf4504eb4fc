export { EventScreen } from "./EventScreen";
export { EventsScreen } from "./EventsScreen";
export { sendWaitingResults } from "./waitingResults";
