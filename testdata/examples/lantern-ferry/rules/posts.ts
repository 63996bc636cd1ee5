import posts from "./tables/posts.json";

export type Post = keyof typeof posts;

export const warmthOf = (post: Post): number => posts[post].warmth;
export const fareOf = (post: Post): number => posts[post].fare;
