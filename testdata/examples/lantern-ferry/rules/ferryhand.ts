import { type Post, warmthOf } from "./posts";

interface Inputs {
  name: string;
  post: Post;
  seasons: number;
  swimmer: boolean;
  brawn: number;
  nerve: number;
  banter: number;
  knots: number;
  tides: number;
}

export function ferryhand(inputs: Inputs) {
  if (inputs.post === "Oar" && !inputs.swimmer) {
    refuse("ROWERS_SWIM", "The Guild gives no oar to a hand who cannot swim.");
  }
  const { name, post, seasons, swimmer, brawn, nerve, banter, knots, tides } = inputs;
  const warmth = warmthOf(post) + brawn + seasons;
  return {
    name,
    post,
    swimmer,
    brawn,
    nerve,
    banter,
    knots,
    tides,
    warmth,
    max_warmth: warmth,
    pennies: 0,
    luck: 0,
  };
}
