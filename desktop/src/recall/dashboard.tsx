// The entry for Hermes's web dashboard.
import { startInDashboard } from "../kit/hosts/dashboard";
import { RecallPane } from "./components/RecallPane";
import { STYLES } from "./styles";

startInDashboard(STYLES, () => <RecallPane />);
