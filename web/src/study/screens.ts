// The screens for analysis and review. They are a script of their own, which a first board does not wait for.
export { ReviewScreen } from "../review/ReviewScreen";
export { AnalysisScreen } from "./AnalysisScreen";
export { saveStoredDrafts } from "./notes";
