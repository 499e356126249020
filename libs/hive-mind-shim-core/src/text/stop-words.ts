/** Words that say nothing about a topic. They are not indexed, so changing this list needs a new index. */
export const STOP_WORDS = new Set(
  `a about above after again against all also am an and any anything are aren as at be because been before being
  below between both but by can cannot could couldn d did didn do does doesn doing don done down during each else
  even ever few for from further get gets getting got had hadn has hasn have haven having he her here hers herself
  him himself his how i if in into is isn it its itself just let ll m many me might more most much must my myself
  no nor not now of off oh ok okay on once only or other our ours ourselves out over own please re really s same
  shall she should shouldn so some something such t than thank thanks that the their theirs them themselves then
  there these they this those through to too under until up us ve very was wasn we were weren what when where
  whether which while who whom whose why will with would wouldn yeah yep yes yet you your yours yourself`.split(
    /\s+/,
  ),
);
