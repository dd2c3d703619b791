// The page as `lastmove serve` gives it.
import { isSupported, startPage } from "./frame.js";

if (isSupported()) startPage();
