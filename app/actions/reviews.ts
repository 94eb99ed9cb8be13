'use server';

import { action } from '@/lib/http/action';
import { applyInput, applyRevokes } from '@/lib/reviews/apply';
import { closeReview, decideInput, decideItems } from '@/lib/reviews/decide';
import { reviewIdInput } from '@/lib/reviews/review';
import { startInput, startReview } from '@/lib/reviews/start';

export const beginReview = action(startInput, startReview);
export const decideInReview = action(decideInput, decideItems);
export const applyReview = action(applyInput, applyRevokes);
export const endReview = action(reviewIdInput, closeReview);
