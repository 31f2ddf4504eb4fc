import { isCustom, tagline } from "../app/names";
import { rulesPath } from "../learn/RulesDialog";
import { useFetch } from "../ui/useFetch";

const CustomTagline = ({ rules }: { rules: string }) => useFetch(rulesPath(rules)).answer?.tagline;

/** A line about the rules in force. A named game's own tagline holds whatever the number of seeds. */
export const Tagline = ({ rules }: { rules: string }) =>
  isCustom(rules) ? <CustomTagline rules={rules} /> : tagline(rules);
