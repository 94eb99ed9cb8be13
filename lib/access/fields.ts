export * from '@/lib/questions/fields';
